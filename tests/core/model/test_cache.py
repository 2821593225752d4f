from personality import Personality, build_personality_prompt


def test_the_cache_is_bounded_in_text_and_in_entries():
    for roles in ([str(n) * 2**19 for n in range(6)], [str(n) for n in range(257)]):
        personas = [Personality(role=role, language="en") for role in roles]
        prompts = [*map(build_personality_prompt, personas)]
        assert build_personality_prompt(personas[-1]) is prompts[-1]
        oldest = build_personality_prompt(personas[0])
        assert oldest == prompts[0]
        assert oldest is not prompts[0]
