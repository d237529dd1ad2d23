import pytest
from formats.corpus_files import documents, read, write

from hubless.errors import InputError
from hubless.formats.files import find_files, is_stray

STRAYS = [".DS_Store", "Thumbs.db", "desktop.ini", "._a.txt", "~$a.txt", "a.txt~", "#a.txt#"]
STRAYS += [".a.txt.swp", "a.bak", "a.gz.md5", "SHA256SUMS", "__MACOSX/a.txt", ".git/HEAD"]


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


@pytest.mark.parametrize("pattern", ["", "*"])
def test_stray_files_are_counted(tmp_path, pattern):
    for name in STRAYS:
        write(tmp_path, b"\0\1\xff", name)
    write(tmp_path, "Kept.", "a.txt")
    write(tmp_path, "\n", "empty.txt")
    passages, skipped = read(find_files(str(tmp_path / pattern)))
    assert [passage.text for passage in passages] == ["Kept."]
    assert skipped == {"stray files": len(STRAYS), "files without text": 1}


def test_a_corpus_may_live_in_a_hidden_folder():
    assert not is_stray("../.cache/corpus/train.orig")


def test_each_of_many_small_files_is_a_document(tmp_path):
    for number in range(2000):
        write(tmp_path, f"Text {number}.", f"{number:04}.txt")
    assert documents(find_files(str(tmp_path))) == [[f"Text {n}."] for n in range(2000)]
