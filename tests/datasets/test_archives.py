import zipfile

import pytest

from hubless.datasets.archives import extract
from hubless.errors import InputError

NAME = "jwn_synonyms.ver.1.0"
PAIRS = "1\t犬\t2\tイヌ\n".encode() * 50


def pack(path, member):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("__MACOSX/._jwn_synonyms.ver.1.0", "other")
        archive.writestr(member, PAIRS)
    return path


@pytest.mark.parametrize("folder", ["wnjpn-syn-database.1.0/", "", "../"])
def test_unpacks_the_pairs_and_nothing_else(tmp_path, folder):
    extract(pack(tmp_path / "a.zip", folder + NAME), tmp_path / NAME)
    assert (tmp_path / NAME).read_bytes() == PAIRS
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.zip", NAME]


def test_another_archive_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds no jwn_synonyms"):
        extract(pack(tmp_path / "a.zip", "other"), tmp_path / NAME)


@pytest.mark.parametrize("damage", [lambda z: z[:300], lambda z: z.replace(b"1\t", b"3\t", 1)])
def test_a_damaged_archive_leaves_no_pairs(tmp_path, damage):
    archive = pack(tmp_path / "a.zip", NAME)
    archive.write_bytes(damage(archive.read_bytes()))
    with pytest.raises(InputError, match=r"a\.zip: not a whole"):
        extract(archive, tmp_path / NAME)
    assert list(tmp_path.iterdir()) == [archive]
