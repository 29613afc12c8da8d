"""The function words of Chinese, as far as citing a phrase needs them."""

import re

from xgrasp.languages.generic import citing

_UNSAID = re.compile(r"(?<=.)[了着]|(?<=..)[的地]$|[\W_]")


class Citing(citing.Citing):
    """Chinese particles and coverbs."""

    markers = ("了", "着", "过")
    enclitics = (*markers, *"的地得吗吧呢啊")
    function_words = (*enclitics, "个", "一个")
    preferences = dict.fromkeys(markers, 0.2)
    frame_words = {  # noqa: RUF012
        "coverb": ("对于", *"对为给向与和跟同以用就因替朝"),
        "placing coverb": ("在", "从"),
        "object marker": ("把", "被"),
        "localizer": (*"中上下里内", "方面", "当中", "之中", "之间"),
    }

    def identity(self, text: str) -> str:
        """Leave out the script, aspect markers, and a 的 or 地 at the end."""
        return _UNSAID.sub("", self.language.fold(text))
