"""The function words of Korean."""

from xgrasp.languages.generic import citing

_ENDINGS = """
    었 았 였 겠 시 으시 다 는다 어 아 어요 아요 요 습니다 습니까 세요 으세요 고 지 죠
    게 기 음 던 면 으면 며 으며 면서 어서 아서 어야 아야 지만 는데 은데
    다고 다는 라고 라는 려고 으려고 도록 니 니다 서 야 니까 으니까 나 나요 자 라 네 을까
"""
_PARTICLES = "를 을 가 이 는 은 의 에 에서 에게 한테 로 으로 와 과 도 만 부터 까지 보다 처럼 하고"


class Citing(citing.Citing):
    """Particles and endings."""

    enclitics = tuple(f"-{ending}" for ending in _ENDINGS.split())
    function_words = (*enclitics, *(f"-{each}" for each in _PARTICLES.split()), "이다", "들", "것")

    def identity(self, text: str) -> str:
        """Leave out spaces, on which writers differ."""
        return super().identity(text).replace(" ", "")
