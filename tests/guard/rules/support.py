from personality import check_reply, parse_personality


def broken(persona, reply, **options):
    """The ids of the rules that a reply breaks, for a persona in YAML."""
    return [found.rule for found in check_reply(parse_personality(persona), reply, **options)]
