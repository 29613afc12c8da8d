"""Other tagsets as Penn tags."""

import re
from functools import lru_cache

from xgrasp.languages.generic import other_tagsets
from xgrasp.languages.generic.other_tagsets import UNIVERSAL


def _table(listing: str) -> dict[str, str]:
    """Read `PENN=THEIRS|THEIRS` entries; a tag alone stands for itself."""
    entries = (entry.partition("=") for entry in listing.split())
    return {tag: penn for penn, _, theirs in entries for tag in (theirs or penn).split("|")}


# With the names that TreeTagger and Sketch Engine use.
_PENN = _table("""
    CC CD DT EX FW JJ JJR JJS LS MD PDT POS RB RBR RBS RP SYM TO UH WDT WP WRB HYPH NFP ADD AFX GW
    IN=IN|IN/that NN=NN|NNZ NNS=NNS|NNSZ NNP=NNP|NP|NPZ NNPS=NNPS|NPS|NPSZ PRP=PRP|PP
    PRP$=PRP$|PP$|PPZ WP$=WP$|WPZ VB=VB|VV|VH|VD VBD=VBD|VVD|VHD|VDD VBG=VBG|VVG|VHG|VDG
    VBN=VBN|VVN|VHN|VDN VBP=VBP|VVP|VHP|VDP VBZ=VBZ|VVZ|VHZ|VDZ .=.|SENT , : `` ''=''|"
    -LRB-=-LRB-|( -RRB-=-RRB-|) $=$|# FW=XX
""")
_CLAWS5 = _table("""
    JJ=AJ0|ORD JJR=AJC JJS=AJS DT=AT0|DT0 RB=AV0|XX0 RP=AVP WRB=AVQ CC=CJC IN=CJS|CJT|PRF|PRP CD=CRD
    PRP$=DPS WDT=DTQ EX=EX0 UH=ITJ NN=NN0|NN1|PNI NNS=NN2 NNP=NP0 PRP=PNP|PNX WP=PNQ POS TO=TO0
    FW=UNC SYM=ZZ0 MD=VM0 VBP=VBB|VDB|VHB|VVB VBD=VBD|VDD|VHD|VVD VBG=VBG|VDG|VHG|VVG
    VB=VBI|VDI|VHI|VVI VBN=VBN|VDN|VHN|VVN VBZ=VBZ|VDZ|VHZ|VVZ NFP=PUN|PUQ|PUL|PUR
""")
# CLAWS7 and SUSANNE refine a tag by adding to its end, so the longest prefix decides.
_CLAWS7 = _table("""
    PRP$=APPG DT=AT|DD PDT=DB JJ=DA|JJ|JA|JB|JK|MD JJR=DAR|JJR|JBR JJS=DAT|JJT|JBT WDT=DDQ WP$=DDQG
    CC=CC|LE IN=CS|II|IO|IF|IW|ICS|BCL|BTO EX AFX=FA|FB SYM=FO|ZZ FW=FU|FW POS=GE|GG CD=MC|MF|NNO
    NN=NN|ND|PN NNS=NN2|NNJ2|NNL2|NNT2|NNU2|NNS2 NNP=NP|NNB|NNA|NNS NNPS=NP2|NPD2|NPM2 WP=PNQ
    PRP=PP|PNX RB=RA|RE|RG|RL|RR|RT|XX RBR=RGR|RRR RBS=RGT|RRT WRB=RGQ|RRQ RP TO UH MD=VM
    VB=VB0|VBI|VDI|VHI|VVI|VV0|VH0|VD0 VBP=VBM|VBR VBD=VBD|VDD|VHD|VVD VBG=VBG|VDG|VHG|VVG
    VBN=VBN|VDN|VHN|VVN VBZ=VBZ|VDZ|VHZ|VVZ NFP=Y|.|,|:|;|!|?|-|(|)|" ``=YIL ''=YIR
""")
_UNIVERSAL = _table("""
    JJ=ADJ IN=ADP|SCONJ RB=ADV VB=VERB|AUX CC=CCONJ|CONJ DT=DET UH=INTJ NN=NOUN CD=NUM RP=PART
    PRP=PRON NNP=PROPN NFP=PUNCT SYM FW=X
""")
_BROWN = _table("""
    PDT=abl|abn|abx JJ=ap|jj|jjs|od DT=at|dt|dti|dts|dtx VB=be|do|hv|vb VBD=bed|bedz|dod|hvd|vbd
    VBG=beg|hvg|vbg VBP=bem|ber VBN=ben|hvn|vbn VBZ=bez|doz|hvz|vbz CC=cc CD=cd IN=cs|in EX=ex FW=fw
    JJR=jjr JJS=jjt MD=md NN=nn|nr|pn NNS=nns|nrs NNP=np NNPS=nps PRP$=pp$ POS=$
    PRP=pp$$|ppl|ppls|ppo|pps|ppss RB=ql|qlp|rb|rn|* RBR=rbr RBS=rbt RP=rp TO=to UH=uh WDT=wdt
    WP$=wp$ WP=wpo|wps WRB=wql|wrb NFP=.|,|:|(|)|--|' `` ''
""")
TAGSETS = {
    "penn": _PENN,
    "claws7": _CLAWS7,
    "coca": _CLAWS7,
    "claws5": _CLAWS5,
    "brown": _BROWN,
    UNIVERSAL: _UNIVERSAL,
}

# COCA writes CLAWS7 in small letters, where only a whole tag can be told from a word. Two digits
# mark a part of a phrase, `@` and `%` a tag that is rare for the word, and `_` a second choice.
_COCA_TAG = re.compile(
    r"""(appge|at1?|bcl|ccb?|cs[antw]?|da[12rt]?|db2?|dd[12]?|ddq(?:ge|v)?|ex|f[ouw]|ge|i[fiow]
    |jj[rt]?|jk|mc(?:1|2|ge|mc)?|m[df]|nd1|nn[12ab]?|nn[lotu][12]?|np[dm]?[12]?|pn1?|pnq[osv]|pnx1
    |ppge|pph1|pp[hi][os][12]|ppx[12]|ppy|r[alt]|rex|r[gr](?:q|qv|r|t)?|rpk?|to|uh|vb[0gimnrz]
    |vbd[rz]|v[dhv][0dginz]|vmk?|vv[gn]k|xx|y|zz[12]|[-.,:;!?()"])(?:\d\d)?[@%]?(?:_.+)?""",
    re.VERBOSE,
)
# Brown marks titles and headlines after a hyphen, and gives a contraction the tags of both parts.
_BROWN_MARKS = re.compile(r"(?<=.)(?:-(?:tl|hl|nc))+$|(?<=^fw)-.*|(?<=\w)[+*].*")
_BROWN_CONTRACTIONS = (
    (r"(?i)(n't|not){0}(\w+)\*\S*", r"{0}\2 \1{0}*"),
    (r"(?i)('[a-z]+){0}(\w+)\+(\S+)", r"{0}\2 \1{0}\3"),
    (r"(?i)('s?){0}(\w+)\$\S*", r"{0}\2 \1{0}$"),
)

_PUNCTUATION = _table("""
    .=.|!|? , :=:|;|--|—|–|...|… HYPH=- -LRB-=(|[|{ -RRB-=)|]|} ``=“|‘|``|` ''=”|’|''|'|"
""")
# Words that Penn tags more finely, by the tag that the tables above give them.
_BY_FORM = {
    "NFP": _PUNCTUATION,
    "RP": _table("TO=to RB=not|n't|n’t POS='s|’s|'|’"),
    "SYM": _table("$=$|£|€"),
    "DT": _table("WDT=which|what|whatever|whichever"),
    "RB": _table("WRB=when|where|why|how"),
    "PRP": _table("""
        PRP$=my|your|his|its|our|their WP=who|whom|what WP$=whose WDT=which EX=there
        DT=this|that|these|those
    """),
}
_AUXILIARIES = _table("""
    MD=can|ca|could|may|might|must|shall|should|will|wo|would|'ll|'d VBP=am|are|'m|'re|'ve
    VBZ=is|'s VBD=was|were|did|had VBN=been
""")


class OtherTagsets(other_tagsets.OtherTagsets):
    """Turns the tags of TreeTagger, CLAWS, COCA, Brown and Universal Dependencies into Penn's."""

    names = tuple(TAGSETS)

    def convert(self, tag: str, tagset: str, form: str, lemma: str = "", features: str = "") -> str:
        """Return a word's Penn tag, or "" if the tagset does not have its tag."""
        penn = _looked_up(tag, tagset)
        if tagset == "penn":
            return penn
        if tagset == UNIVERSAL:
            return _inflected(penn, form.lower(), lemma.lower(), features)
        if penn == "NFP":
            return _PUNCTUATION.get(form, penn)
        return "WP$" if form.lower() == "whose" else penn

    def split_contractions(self, tagged: str, tagset: str, separator: str) -> str:
        """Cut Brown's `didn't/dod*` as `did/dod n't/*`, and likewise "he's" and "Tom's"."""
        for pattern, parts in _BROWN_CONTRACTIONS if tagset == "brown" else ():
            tagged = re.sub(pattern.format(re.escape(separator)), parts.format(separator), tagged)
        return tagged

    def _fit(self, tag: str, tagset: str) -> float:
        # Its prefixes let CLAWS7 claim a little of any tagset.
        return bool(_looked_up(tag, tagset)) * (0.95 if tagset == "claws7" else 1)


@lru_cache(1 << 12)
def _looked_up(tag: str, tagset: str) -> str:
    table = TAGSETS[tagset]
    if tagset == "penn":
        return table.get(tag.partition("|")[0], "")
    if tagset == "claws5":
        # Of two tags joined by a hyphen, the first is the likelier.
        return table.get(tag.partition("-")[0], "")
    if tagset == "brown":
        return table.get(_BROWN_MARKS.sub("", tag.lower()), "")
    if tagset == "coca":
        return _looked_up(found[1].upper(), "claws7") if (found := _COCA_TAG.fullmatch(tag)) else ""
    if tagset == "claws7" and _may_be_refined(tag):
        return next((table[tag[:end]] for end in range(4, 0, -1) if tag[:end] in table), "")
    return table.get(tag, "")


def _may_be_refined(tag: str) -> bool:
    """Tell a CLAWS7 tag from a Universal one, and from words such as "CC-BY 2.0"."""
    is_code = tag[:1].isalpha() and tag[:2].isupper() and " " not in tag.strip()
    return is_code and tag not in ("ADJ", "ADP", "ADV")


def _inflected(base: str, form: str, lemma: str, features: str) -> str:
    """Refine a universal tag by the word's features, or else by its ending."""
    changed = bool(lemma) and form != lemma
    if base == "VB":
        return _verb_tag(form.replace("’", "'"), lemma, features)
    if base == "PRP" and "Poss=Yes" in features and form != "whose":
        return "PRP$"
    if base in ("NN", "NNP"):
        plural = "Number=Plur" in features if features else changed and base == "NN"
        return base + "S" * plural
    if base in ("JJ", "RB"):
        if "Degree=Cmp" in features or (changed and form.endswith("er")):
            return base + "R"
        if "Degree=Sup" in features or (changed and form.endswith("est")):
            return base + "S"
    return _BY_FORM.get(base, {}).get(form, base)


def _verb_tag(form: str, lemma: str, features: str) -> str:
    if form == lemma and "VerbForm=Inf" in features:
        return "VB"
    if "Tense=Past" in features:
        return "VBN" if "VerbForm=Part" in features else "VBD"
    if form in _AUXILIARIES:
        return _AUXILIARIES[form]
    if form == lemma or not (lemma or form.endswith(("ing", "ed", "s"))):
        return "VBP" if "Tense=Pres" in features else "VB"
    if form.endswith("ing"):
        return "VBG"
    if form.endswith("s"):
        return "VBZ"
    return "VBN" if form.endswith(("en", "wn", "ne")) else "VBD"
