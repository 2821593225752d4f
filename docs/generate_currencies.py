"""Write templates/currencies.json from Unicode and CLDR: `python -m docs.generate_currencies`.

It needs Babel, which is in the dependency group `data`.
"""

import json
import sys
import unicodedata
from collections import defaultdict
from pathlib import Path

from babel import Locale, localedata
from babel.core import get_cldr_version, get_global
from babel.numbers import get_territory_currencies

from personality._core.bundled import locales

# What people write, and CLDR lacks.
INFORMAL = {
    "USD": ["bucks", "usd"],
    "EUR": ["eur"],
    "GBP": ["quid", "pence", "p"],
    "CHF": ["Fr", "franken"],
    "KES": ["KSh"],
    "MZN": ["MT"],
    "XOF": ["CFA"],
    "PYG": ["Gs", "guaranies"],
}
# Spellings that are also everyday words, units or products.
EVERYDAY = """
    ALL AMD CUP GEL MAD MOP PHP SOS TOP TRY Db Ft Rf p bat bats boliviano bolivianos colon colons
    coroa coroas corona coronas couronne couronnes dram drams gourde gourdes krone kronen lei leona
    leonas leone leones libra libras lire livre livres marco marcos mark marks peso pfund pound
    pounds pula rand real sol sols som somes sons sum sums tala talas won
"""
# Adjectives that stand where a name's noun usually does, and a French article.
LEFT_OUT = "Le gold herzegowina nouveau nouveaux novo novos nuevo nuevos oro ouro ouros uruguayo"


def spellings():
    """Each way to write a currency that is in use, with its codes."""
    places = get_global("territory_currencies")
    codes = {code for place in places for code in get_territory_currencies(place)}
    found = defaultdict(set)
    ours = (name for name in localedata.locale_identifiers() if name[:3].strip("_") in locales())
    for locale in (one for one in map(Locale.parse, ours) if not one.script):
        for code in codes:
            plurals = localedata.load(str(locale))["currency_names_plural"].get(code, {})
            names = {locale.currencies.get(code, ""), *plurals.values()} - {""}
            # The noun ends "Mexican pesos" and "Schweizer Franken", and opens "pesos mexicanos".
            noun = -1 if locale.language in ("en", "de") else 0
            nouns = [name.partition(" (")[0].replace("-", " ").split()[noun] for name in names]
            symbol = locale.currency_symbols.get(code, code).rstrip(".")
            for spelling in [code, symbol, *map(str.lower, nouns), *INFORMAL.get(code, ())]:
                found[spelling].add(code)
    return found


def table():
    found = spellings()
    characters = map(chr, range(sys.maxunicode + 1))
    signs = [sign for sign in characters if unicodedata.category(sign) == "Sc"]
    words = {one for one in found if one.replace("/", "").isalpha()} - {*LEFT_OUT.split()}
    initials = {one for one in words if len(one) <= 2 and one.isalpha() and one.isupper()}
    doubtful = initials | words.intersection(EVERYDAY.split())
    # `$` is too many countries' sign to tell of any one.
    sure = (words - doubtful) | (found.keys() & signs) - {"$"}
    return {
        "source": f"Unicode {unicodedata.unidata_version} and CLDR {get_cldr_version()}",
        "signs": "".join(signs),
        "words": " ".join(sorted(sure - {*signs})),
        "doubtful": {
            one: " ".join(sorted(other for other in sure if found[other] & found[one]))
            for one in sorted(doubtful)
        },
    }


if __name__ == "__main__":
    file = Path(__file__).parent.parent / "templates" / "currencies.json"
    file.write_text(json.dumps(table(), ensure_ascii=False, indent=2) + "\n", encoding="utf-8")
