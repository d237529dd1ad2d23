import hashlib
import io
import tarfile

import pytest

from hubless.datasets.kyoto import DICTIONARY, extract_kyoto
from hubless.errors import InputError

TERMS = '"日本語","英語",\r\n"寺","temple",\r\n'


def article(n):
    return (
        "<art><tit><j>題</j><e>Title</e></tit>"
        f"<par><sen><j>文{n}。</j><e>Draft</e><e> Final &amp; {n}. </e><cmt>x</cmt><e></e></sen>"
        "<sen><j>未訳。</j><e> </e></sen></par><copyright>A&B</copyright></art>"
    )


MEMBERS = {
    "a/GNM00003.xml": article(3),
    "../BDS00001.xml": article(1),
    "/z/BDS00002.xml": article(2),
    "readme.xml": "no article",
    "x/kyoto_lexicon.csv": TERMS,
}
EXPECTED = [
    "Final & 1.\n\nFinal & 3.\n",
    "文2。\n未訳。\n",
    "文1。\n未訳。\n\n文2。\n未訳。\n\n文3。\n未訳。\n",
    TERMS,
]


def pack(folder, members):
    with tarfile.open(folder / "kyoto.tar.gz", "w:gz") as archive:
        for name, text in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return folder / "kyoto.tar.gz"


@pytest.fixture
def outputs(tmp_path):
    return [tmp_path / name for name in ("en", "ja", "all", "terms")]


@pytest.mark.parametrize("digest", ["", hashlib.sha256("".join(EXPECTED).encode()).hexdigest()])
def test_deals_articles_by_base_name(tmp_path, outputs, digest):
    extract_kyoto(pack(tmp_path, MEMBERS), *outputs, digest=digest)
    assert [path.read_bytes().decode() for path in outputs] == EXPECTED
    assert len(list(tmp_path.iterdir())) == 5


def test_other_text_is_refused_before_anything_is_written(tmp_path, outputs):
    with pytest.raises(InputError, match="has the digest"):
        extract_kyoto(pack(tmp_path, MEMBERS), *outputs)
    assert not any(path.exists() for path in outputs)


@pytest.mark.parametrize("kept", [0, 0.1, 0.5, 0.8])
def test_a_cut_archive_is_refused(tmp_path, outputs, kept):
    archive = pack(tmp_path, MEMBERS)
    archive.write_bytes(archive.read_bytes()[: int(kept * archive.stat().st_size)])
    with pytest.raises(InputError, match="not a whole"):
        extract_kyoto(archive, *outputs, digest="")


def test_another_archive_is_refused(tmp_path, outputs):
    with pytest.raises(InputError, match="is it the Kyoto corpus"):
        extract_kyoto(pack(tmp_path, {"a.txt": "a"}), *outputs, digest="")


def test_the_shipped_dictionary_is_the_benchmarks(shared_data):
    assert DICTIONARY.read_bytes() == (shared_data / "kyoto" / "dictionary.tsv").read_bytes()
