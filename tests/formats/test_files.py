import pytest
from formats.corpus_files import documents, write

from hubless.errors import InputError
from hubless.formats.files import ASSETS, HIDDEN, OWN, STRAYS, find_files, is_stray, list_corpus

STRAY_NAMES = [".DS_Store", "Thumbs.db", "desktop.ini", "._a.txt", "~$a.txt", "a.txt~", "#a.txt#"]
STRAY_NAMES += [".a.txt.swp", "a.bak", "a.gz.md5", "SHA256SUMS"]


def test_folders_and_globs_give_sorted_files(tmp_path, monkeypatch):
    b, a, deep = (write(tmp_path, "x", name) for name in ("b.txt", "a.md", "sub/c.txt"))
    monkeypatch.setenv("HOME", str(tmp_path))
    assert find_files(str(tmp_path)) == find_files("~") == find_files("~/**") == [a, b, deep]
    assert find_files("~/*.txt") == [b]
    assert find_files("~/**/*.txt") == [b, deep]


def test_an_existing_name_is_no_glob(tmp_path):
    write(tmp_path, "x", "a1.txt")
    literal = write(tmp_path, "x", "a[1].txt")
    assert find_files(str(literal)) == [literal]


def test_a_link_to_its_own_folder_is_read_once(tmp_path):
    file = write(tmp_path, "x")
    (tmp_path / "loop").symlink_to(tmp_path)
    assert find_files(str(tmp_path)) == [file]


@pytest.mark.parametrize(("name", "cause"), [("*.txt", "no such file"), ("", "holds no files")])
def test_finding_nothing_is_an_error(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        find_files(str(tmp_path / name))


def test_a_broken_link_is_an_error(tmp_path):
    (tmp_path / "a.txt").symlink_to(tmp_path / "gone")
    with pytest.raises(InputError, match=r"a\.txt: a broken link"):
        find_files(str(tmp_path))


@pytest.mark.parametrize("pattern", ["", "*", "**", "**/*"])
def test_what_is_no_text_of_the_corpus_is_listed(tmp_path, pattern):
    others = ["__MACOSX/a.txt", ".venv/lib/a.txt", "results/a.txt", "terms.csv", "sub/a.CSS.gz"]
    for name in [*STRAY_NAMES, *others, "sub/a {1}.txt"]:
        write(tmp_path, "x", name)
    listing = list_corpus([str(tmp_path / pattern)], [tmp_path / "results", tmp_path / "terms.csv"])
    assert listing.names == {tmp_path / "sub/a {1}.txt": "sub/a {1}.txt"}
    assert dict(listing.skipped) == {
        **dict.fromkeys(STRAY_NAMES, STRAYS),
        **dict.fromkeys(["__MACOSX", ".venv"], HIDDEN),
        **dict.fromkeys(["results", "terms.csv"], OWN),
        "sub/a.CSS.gz": ASSETS,
    }


def test_what_is_named_outright_is_read_once(tmp_path):
    script, hidden = write(tmp_path, "x", "a.py"), write(tmp_path, "x", ".cache/b.txt")
    listing = list_corpus(map(str, [script, hidden.parent, hidden]))
    assert listing.names == {script: "a.py", hidden: "b.txt"}


def test_a_corpus_may_live_in_a_hidden_folder():
    assert not is_stray("../.cache/corpus/train.orig")


def test_each_of_many_small_files_is_a_document(tmp_path):
    for number in range(2000):
        write(tmp_path, f"Text {number}.", f"{number:04}.txt")
    assert documents(find_files(str(tmp_path))) == [[f"Text {n}."] for n in range(2000)]
