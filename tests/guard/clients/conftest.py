import pytest


@pytest.fixture
def connect(server):
    """Makes a host of the given kind, and closes it afterwards."""
    hosts = []

    def make(kind, *arguments, **options):
        hosts.append(kind(server, *arguments, **options))
        return hosts[-1]

    yield make
    for host in hosts:
        host.close()


@pytest.fixture(params=["whole", "stream"])
def mode(request):
    return request.param
