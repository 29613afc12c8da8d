"""English abbreviations, which keep their full stop and seldom end a sentence."""

from xgrasp.languages.generic.abbreviations import Abbreviations


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_INTRODUCING = _words(
    "Adm Brig Capt Cmdr Col Cpl Dr Drs Fr Gen Gov Hon Insp Lt Maj Messrs Mlle Mme Mr Mrs Ms Msgr "
    "Mt Pres Prof Pvt Rep Reps Rev Rt Sen Sens Sgt Supt DR MR MRS dr mr mrs prof "
    "approx cf e.g i.e v viz vs Cf E.g"
)

_OTHERS = _words(
    "Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec jan feb apr aug sept oct nov dec "
    "Assn Ave Blvd Bros Co Corp Dept Esq Inc Jr Ltd Rd Sr St Univ corp inc jr ltd st "
    "Calif Fla Reg al etc ibid seq"
)

_BEFORE_NUMBERS = _words(
    "Art Ch Eq Fig Figs No Nos Op Sec Vol art c ca ch eq fig figs no nos p pp sec vol"
)

ABBREVIATIONS = Abbreviations(_INTRODUCING | _OTHERS, _INTRODUCING, _BEFORE_NUMBERS)
