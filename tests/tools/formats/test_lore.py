import pytest

from .support import card, imported


def lore(decorators, **entry):
    entries = [{"content": f"{decorators}\nThe well is dry.", "constant": True} | entry]
    result = imported(card(character_book={"entries": entries}))
    return result.personality.knowledge, result.lost


@pytest.mark.parametrize(
    "decorators",
    [
        "@@activate_only_after 3",
        "  @@activate_only_after 3\r",
        "@@depth 4\n@@activate_only_every 2",
        "@@is_greeting 1",
        "@@additional_keys well,rope",
        "@@exclude_keys rain",
        "@@is_user_icon knight",
        "@@dont_activate",
        "@@dont_activate_after_match",
        "@@risu_only 4\n@@@agn_only 4\n@@@activate_only_after 4",
        "@@depth 1\n@@@activate\n@@is_greeting 2",
    ],
)
def test_an_entry_for_some_turns_is_lost(decorators):
    assert lore(decorators) == ((), ("character_book",))


@pytest.mark.parametrize(
    "decorators",
    [
        " @@depth 4\r@@role system",
        "@@activate_only_after 0",
        "@@activate_only_after soon",
        "@@activate_only_every 1\n@@activate_only_every 5",
        "@@is_greeting 0",
        "@@depth 4\n@@@activate_only_after 4",
        "@@activate_only_after 3\n@@dont_activate\n@@activate",
    ],
)
def test_an_entry_for_every_turn_is_knowledge_without_its_decorators(decorators):
    assert lore(decorators) == (("The well is dry.",), ())


def test_activate_needs_no_constant_and_cannot_enable():
    assert lore("@@activate", constant=False) == (("The well is dry.",), ())
    assert lore("@@activate", enabled=False) == ((), ())


def test_what_is_not_carried_is_counted():
    book = {"entries": [{"content": "a", "keys": ["a"]}] * 3}
    texts = {"description": "A{{// a}}", "mes_example": "{{char}}: b{{// b}}"}
    result = imported(card(character_book=book, alternate_greetings=["a", "", "b"], **texts))
    assert result.notes == (
        "more than one item was lost from: character_book (3), alternate_greetings (2)",
        "comment macros removed: 2",
    )
