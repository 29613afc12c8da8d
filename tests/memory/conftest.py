import json

import pytest

import xgrasp

FILLER = [
    (f"{who} {does} {what} 。", f"{name} {verb} {thing} .", "0-0 1-1 2-2 3-3", "Daily")
    for who, name in (("他", "He"), ("她", "She"), ("老師", "Teachers"))
    for does, verb in (("買", "bought"), ("看見", "saw"), ("喜歡", "liked"))
    for what, thing in (("茶", "tea"), ("書", "books"), ("魚", "fish"))
]
PAIRS = [
    ("他 請求 損害 賠償 。", "He claimed damages .", "0-0 1-1 2-2 3-2 4-3", "Civil"),
    ("她 請求 損害 賠償 。", "She claimed damages .", "0-0 1-1 2-2 3-2 4-3", "Civil"),
    ("老師 請求 損害賠償金 。", "Teachers claimed damages .", "0-0 1-1 2-2 3-3", "Labour"),
    ("她 得到 損害 賠償 。", "She got restitution .", "0-0 1-1 2-2 3-2 4-3", "Labour"),
    ("最後 他 贏 了 。", "In the end he won .", "0-0 0-1 0-2 1-3 2-4 4-5", "Daily"),
    ("在 戰爭 末期", "at the end of the war in May", "0-0 2-2 1-5", "Daily"),
    ("他 扮演 角色 。", "He played a role and played .", "0-0 1-1 2-3 3-6", "Daily"),
    ("=1 <b> & 茶", "=1 <b> & tea", "0-0 1-1 2-2 3-3", "Daily"),
    ("他 請求 損害 賠償 。", "He claimed damages .", "0-0 1-1 2-2 3-2 4-3", "Labour"),
    *FILLER,
]


@pytest.fixture(scope="session")
def memory(tmp_path_factory):
    """A small bitext with given links, whose pairs have the field `law`."""
    folder = tmp_path_factory.mktemp("memory")
    records = ({"zh": zh, "en": en, "law": law} for zh, en, _, law in PAIRS)
    (folder / "tm.jsonl").write_text("".join(f"{json.dumps(each)}\n" for each in records))
    (folder / "links").write_text("".join(f"{each[2]}\n" for each in PAIRS))
    options = {"pretokenized": True, "links": folder / "links", "jobs": 1}
    return xgrasp.align(folder / "tm.jsonl", folder / "model", **options).model
