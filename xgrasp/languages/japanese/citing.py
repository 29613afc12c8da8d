"""The function words of Japanese."""

from xgrasp.languages.generic import citing

_ENDINGS = "た て で ます です だ う よう ば たら たり てる ちゃう ながら ね よ か わ ぞ"
_PARTICLES = "を が は も に へ と の から まで より や って ん な し けど ので のに お ご"


class Citing(citing.Citing):
    """Particles, and the endings of tense and politeness."""

    enclitics = tuple(_ENDINGS.split())
    function_words = (*enclitics, *_PARTICLES.split(), "いる", "れる", "られる", "こと", "ください")
