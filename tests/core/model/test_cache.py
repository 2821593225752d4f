from personality import Personality
from personality._core.model.texts import per_persona


def test_the_cache_is_bounded_in_text_and_in_entries():
    computed = []
    role = per_persona(lambda persona: computed.append(persona) or persona.role)
    for personas in (
        [Personality(role=str(n) * 2**19) for n in range(6)],
        [Personality(role=str(n)) for n in range(257)],
    ):
        computed.clear()
        for persona in [*personas, personas[-1], personas[0]]:
            assert role(persona) == persona.role
        assert computed == [*personas, personas[0]]
