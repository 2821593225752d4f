"""What an imported text cannot keep as it is: macros, secrets, and our own prompt's labels."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from ..._core.bundled import locales, words
from ..._core.model.persona import Personality
from ..._core.render.prompt import build_sections
from ..._core.yaml.syntax import BULLET, LIST_NUMBER

# A pattern of macros has the groups `own` and `user`. Any other match stands for nothing.
# `<user>` may also be half of a pair of tags, and real cards drop a brace now and then.
CARD_MACROS = re.compile(
    r"(?P<own>\{\{? *+char *+\}\}|\{\{char\}|<bot>(?![^<]*+</bot>)|<char>(?![^<]*+</char>))"
    r"|(?P<user>\{\{? *+user *+\}\}|\{\{user\}|\{\{random_user_\d+\}\}|<user>(?![^<]*+</user>))"
    r"|\{\{ *+(?:original|trim|noop) *+\}\}",
    re.I,
)
# In a prompt written for no tool in particular, `<user>` is a tag.
PROSE_MACROS = re.compile(
    r"(?P<own>(?i:\{\{ *+char *+\}\})|<BOT>(?![^<]*+</BOT>))"
    r"|(?P<user>(?i:\{\{ *+user *+\}\})|<USER>(?![^<]*+</USER>))"
)

_COMMENT = re.compile(r"\{\{ *+(?://|comment ?:|hidden_key ?:)", re.I)
_BLOCK_OPENS, _BLOCK_CLOSES = "{{//}}", "{{///}}"
_PLACEHOLDER = re.compile(
    r"\{\{[^{}\n]{1,60}+\}\}|\{\{ *+[^\W\d]\w*+|\$?\{(?P<name>[^\W\d][\w-]*+)\}"
)


def _closing_braces(text: str) -> dict[int, int]:
    """For each `{` that is closed, the offset just after its `}`."""
    ends, opened = {}, []
    for brace in re.finditer("[{}]", text):
        if brace[0] == "{":
            opened.append(brace.start())
        elif opened:
            ends[opened.pop()] = brace.end()
    return ends


def split_comments(text: str) -> list[str]:
    """The text around the creator's remarks, which may hold braces and macros of their own."""
    if not _COMMENT.search(text):
        return [text]
    ends, last_block = _closing_braces(text), text.rfind(_BLOCK_CLOSES)
    kept, position = [], 0
    while comment := _COMMENT.search(text, position):
        start = comment.start()
        before = text[position:start]
        if start < last_block and text.startswith(_BLOCK_OPENS, start):
            position = text.index(_BLOCK_CLOSES, start) + len(_BLOCK_CLOSES)
        elif start in ends and text.endswith("}}", start, ends[start]):
            position = ends[start]
        elif (close := text.find("}}", start)) >= 0:
            position = close + 2
        else:  # Never closed, so the other tool shows it as text too.
            break
        kept.append(before)
    return [*kept, text[position:]]


def unfilled(texts: Iterable[str], filled: Iterable[str]) -> list[str]:
    """Each macro or placeholder that nothing will fill, as typed."""
    known = set(filled)
    found = (match for text in texts for match in _PLACEHOLDER.finditer(text))
    return list(dict.fromkeys(match[0] for match in found if match["name"] not in known))


REMOVED = "[removed]"


class Leak(NamedTuple):
    start: int
    end: int
    clue: str  # The label or the vendor's prefix. It is printed, so it is never the secret itself.
    is_certain: bool


# These patterns are a net with holes, since a secret may look like any other word.
# Each has the groups `clue` and `secret`.
_LOOKS_RANDOM = r"(?=[\w-]{0,60}[\dA-Z])"
_TOKENS = (
    r"(?P<secret>(?P<clue>-----BEGIN [A-Z ]{0,20}PRIVATE KEY)(?: BLOCK)?-----[\w\s+/=]*+"
    r"(?:-----END [A-Z ]{0,40}-----)?)",
    r"(?<![\w-])(?P<secret>(?P<clue>(?:sk|pk|rk|gsk|hf|gh[pousr]|github_pat|glpat|xox[abprs]|xapp"
    rf"|xai|syt|pplx)[-_]){_LOOKS_RANDOM}[\w-]{{8,}}+)",
    # These prefixes also start ordinary names, such as `npm_config_cache`, so more is asked.
    r"(?<![\w-])(?P<secret>(?P<clue>(?:whsec|npm|pypi|shp(?:at|ca|pa|ss)|do[opr]_v1|sq0[a-z]{3}"
    r"|lin_api|ntn|secret|r8|re|tvly|pcsk|sbp|sb_secret|dckr_pat|nvapi|xkeysib|xox[ce]|glrt|glptt"
    r"|lsv2|figd|GOCSPX|APP_USR|PMAK|AGE-SECRET-KEY)[-_])"
    rf"{_LOOKS_RANDOM}(?=[\w-]{{0,40}}[A-Za-z\d]{{16}})[\w-]++)",
    r"(?<![\w-])(?P<secret>(?P<clue>SG\.|ya29\.|hvs\.)(?=[\w.-]{20})[\w-]++(?:\.[\w-]++)*+)",
    r"(?<![\w-])(?P<secret>(?P<clue>AKIA|ASIA(?=[A-Z]{0,15}\d))[A-Z\d]{16})",
    r"(?<![\w-])(?P<secret>(?P<clue>AIza|EAA(?=\w{0,60}\d))[\w-]{30,}+)",
    r"(?<![\w-])(?P<secret>(?P<clue>eyJ)[\w-]{10,}+\.[\w-]{10,}+\.[\w-]*+)",
    r"(?:(?<![\w-])|(?<=/bot))(?P<secret>(?P<clue>\d{4})\d{4,6}:[\w-]{35})",
    r"(?<![\w-])(?P<secret>https://(?P<clue>hooks\.slack\.com|discord(?:app)?\.com/api/webhooks)/\S++)",
)
_STRONG_LABEL = (
    r"api[ _-]?key|_key|token|secret|password|passwd|contrase[ñn]a|senha|passcode|passphrase"
    r"|(?:access|secret|private|account|license|subscription|auth)[ -]?key|\bpwd|passwort|kennwort"
    r"|mot de passe|cl[ée] (?:d['\u2019])?api"
    r"|(?:clave|llave|chave) (?:secreta|privada|de acc?ess?o|(?:de la |d[ae] )?api)"
)
_AFTER_A_LABEL = (
    r"(?P<clue>://)(?P<secret>[^\s/:@]{0,100}+:[^\s/@]{1,200}+)(?=@)",
    r"(?P<clue>Bearer) (?=[\w.-]{0,60}\d)(?P<secret>[\w.-]{12,}+)",
    r"(?i)(?P<clue>authorization)[*\"'`]{0,2} ?[:=][ *\"'`]{0,5}+(?:basic|bearer|token|bot|apikey) "
    r"(?![a-z_]{0,60}(?:token|key|here)\b|(?-i:[a-z]{1,15})\b(?![+/=]))(?P<secret>[\w.~+/=-]{8,}+)",
    r"(?i)[?&](?P<clue>(?:api[_-]?|access[_-]?|auth[_-]?|client[_-]?)?(?:key|token|secret)|sig"
    r"|[\w-]{0,10}signature|password|pwd|auth)=(?=[\w.~%+/-]{0,60}\d)(?P<secret>[\w.~%+/=-]{8,}+)",
    rf"(?i)(?P<clue>{_STRONG_LABEL})[*\"'`]{{0,2}} ?[:=][ *\"'`]{{0,5}}+"
    r"(?=[^\s\"'`]{0,60}\d)(?P<secret>[!#-&(-_a-~]{6,}+)",
)
_CERTAIN = [*(re.compile(p, re.A) for p in _TOKENS), *map(re.compile, _AFTER_A_LABEL)]

# `clave` is also a product's code, and a bot may be meant to give out the wifi's password.
_LABEL = (
    rf"(?<![^\W_])(?<!palabra )(?<!palabras )(?<!palavra-)(?<!palavras-)(?P<clue>{_STRONG_LABEL}"
    r"|clave|llave|chave|key|pin|nip|pass|pw|otp|cvv|secreto|segredo|cookie|credentials?"
    r"|credencia(?:l|les|is)|palavra-passe|schlüssel|login|(?:seed|recovery) phrase"
    r"|(?:access|door|alarm|security|admin|backup) code|zugangscode|code d['\u2019]accès"
    r"|c[óo]digo (?:de acc?ess?o|secreto|de seguridad|de segurança))(?![^\W_])"
)
_PASSWORD = (
    r"(?P<clue>password|passwd|passcode|passphrase|contrase[ñn]a|senha|passwort|kennwort"
    r"|mot de passe|palavra-passe|api[ _-]?key)"
)
_OF_WHAT = r"(?: [^\W\d]{1,15}+){0,4}?[*\"'`]{0,2}"  # `del wifi`, `for the admin panel`
_IS = r"(?: ?[:=]| (?:is|es|é|est|ist|lautet)\b:?)"
_GAP = r"[ *\"'`«“]{0,5}+"
_ENDS = r"[*\"'`»”.,;)]{0,3}+[ \t]*+$"
_NO_VALUE = (
    r"(?!(?:required|optional|none|never|wrong|incorrect[ao]?|invalid[ao]?|unknown|secret[ao]?"
    r"|confiden[ct]ial|private|privada|personal|pessoal|obligatoria|obrigatória|string)\b)"
)
_DOUBTFUL = [
    re.compile(pattern, re.M)
    for pattern in (
        rf"(?i){_LABEL}(?:{_OF_WHAT}{_IS}|[*\"'`]{{0,2}} ){_GAP}"
        r"(?![{<$\[]|https?:|\d{1,3}-?[^\W\d]{2,}\b)(?=[^\s&]{0,60}(?:\d|[!@#$%]\w))"
        r"(?P<secret>[^\s,;)]{4,}+)",
        rf"(?i){_PASSWORD}{_OF_WHAT}{_IS}{_GAP}{_NO_VALUE}(?P<secret>[^\W\d][\w!@#$%&-]{{3,60}}+){_ENDS}",
        rf"(?i){_PASSWORD}{_OF_WHAT}(?:{_IS})? [\"'`«“](?P<secret>\w[^\n\"'`»”]{{3,60}}+)[\"'`»”]",
        rf"(?i)(?:^|[-*,.;] )\**(?P<clue>clave|llave|chave|pass|pwd|token)\**[:=]{_GAP}{_NO_VALUE}"
        rf"(?P<secret>[^\W\d][\w!@#$%&-]{{3,60}}+){_ENDS}",
        r"(?i)(?P<clue>(?:seed|recovery) phrase|passphrase|frase semilla)\**: ?(?P<secret>\w)",
        r"curl [^\n]{0,200}?(?P<clue>-u|--user) [\"']?[\w.@-]{1,60}+:(?P<secret>[^\s$<{]++)",
        r"(?i)[?&](?P<clue>(?:api_?)?key|token|secret|password)=(?P<secret>(?-i:(?![A-Z_]++\b))\w{8,}+)",
        r"(?i)(?P<clue>/(?:web)?hooks?/)[\w/-]{0,60}?(?=[\w-]{0,20}\d)(?P<secret>[\w-]{16,}+)",
        # A long run of digits and letters with no label, outside any web address.
        r"(?<![\w/.=%+-])(?P<clue>)(?=[\w-]{0,40}?[A-Za-z\d]{20})(?=[\w-]{0,60}?\d[A-Za-z]{1,20}\d)"
        r"(?P<secret>[A-Za-z\d_+-]{24,}+)",
    )
]


def _matches(text: str, patterns: list[re.Pattern[str]], is_certain: bool) -> Iterator[Leak]:
    for pattern in patterns:
        for match in pattern.finditer(text):
            is_prefix = match["clue"] and match.start("clue") >= match.start("secret")
            clue = match["clue"].lstrip("_") + ("…" if is_prefix else "")
            yield Leak(*match.span("secret"), clue, is_certain)


def leaks_in(text: str) -> list[Leak]:
    """What is or may be a secret, in order. A doubt about a certain one is left out."""
    certain = _joined(_matches(text, _CERTAIN, True))
    ends = [leak.end for leak in certain]

    def is_apart(doubt: Leak) -> bool:
        following = bisect_right(ends, doubt.start)
        return following == len(certain) or certain[following].start >= doubt.end

    return sorted([*certain, *_joined(filter(is_apart, _matches(text, _DOUBTFUL, False)))])


def _joined(leaks: Iterable[Leak]) -> list[Leak]:
    """Those that overlap as one, such as a token and its label's longer value."""
    joined: list[Leak] = []
    for leak in sorted(leaks):
        if joined and leak.start < joined[-1].end:
            joined[-1] = joined[-1]._replace(end=max(joined[-1].end, leak.end))
        else:
            joined.append(leak)
    return joined


def without_leaks(text: str, leaks: list[Leak]) -> str:
    """The text less those that are certain."""
    kept, position = [], 0
    for leak in leaks:
        if leak.is_certain:
            kept += [text[position : leak.start], REMOVED]
            position = leak.end
    return "".join([*kept, text[position:]])


MARK = "§"
# A word processor's list, as text: a bullet or a number, and then a tab.
_PASTED_BULLET = re.compile(
    rf"(?m)^(?P<indent>[ \t]*+)(?:{BULLET}|[-*]|(?P<nested>[o§])) *+\t[ \t]*+"
)
_PASTED_NUMBER = re.compile(rf"(?m)^([ \t]*+{LIST_NUMBER}) *+\t[ \t]*+")


def as_markdown_lists(text: str) -> str:
    """A list that was pasted from a word processor, with `- ` or `1. ` before each item."""

    def dashed(item: re.Match[str]) -> str:
        return (item["indent"].expandtabs(2) or ("  " if item["nested"] else "")) + "- "

    return _PASTED_NUMBER.sub(r"\1 ", _PASTED_BULLET.sub(dashed, text)) if "\t" in text else text


def opening_role(text: str) -> re.Match[str] | None:
    """A first line such as `Rol: recepcionista`, if a blank line or a heading closes it."""
    names = "|".join(re.escape(words(locale)["labels"]["role"]) for locale in locales())
    label = rf"(?:{names}) ?:|\*\*(?:{names})(?::\*\*|\*\*:)"
    return re.match(rf"(?i)\s*+(?:{label})[ \t]*+(?P<role>.++)(?<!:)\n(?=[ \t]*+\n|#)", text)


@cache
def _is_nested(label: str, locale: str) -> bool:
    return build_sections(Personality(backstory=label), locale, None)["backstory"] != label


def set_apart(backstory: str, locale: str) -> tuple[str, list[tuple[int, int]]]:
    """The backstory with a mark before each of our labels, such as `Rol:`, and where they were.

    Left bare, such a line makes the backstory one list item, which buries its sections and lists.
    """
    names = "|".join(map(re.escape, words(locale)["labels"].values()))
    spans = []

    def marked(line: re.Match[str]) -> str:
        if not _is_nested(line["label"].lower(), locale):
            return line[0]
        spans.append(line.span("label"))
        return f"{line['before']}{MARK} {line['label']}"

    pattern = rf"(?im)^(?P<before>[-*+#>_ \t]*+)(?P<label>{names})(?=[*_ \t]*+(?:[:(]|$))"
    return re.sub(pattern, marked, backstory), spans
