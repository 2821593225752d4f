"""Keys, tokens and passwords in an imported text."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..._guard.reply.spans import Edit, apply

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
    return apply(text, (Edit(leak.start, leak.end, REMOVED) for leak in leaks))
