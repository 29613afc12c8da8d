"""The letters of some scripts, for regular expressions."""

import re

HAN = "\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
KANA = "\u3041-\u3096\u30a1-\u30fa"
THAI = "\u0e01-\u0e5b"

LETTER = re.compile(r"[^\W\d_]")
LATIN = re.compile("[A-Za-zÀ-ÖØ-öø-ɏＡ-Ｚａ-ｚ]")
SPACED_LETTER_OR_DIGIT = f"[^\\W_{HAN}{KANA}々ー{THAI}]"
