import csv
import io
import tarfile
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hubless.errors import InputError
from hubless.formats.wordlists import (
    read_dictionary,
    read_synonym_pairs,
    read_synonyms,
    read_terms,
    sheets,
)
from hubless.formats.wordlists.delimited import split_rows
from hubless.languages import language_for

EN_JA = ("en", "ja")
PAIRS = [
    ("cell", "細胞"),
    ("stem cell", "幹細胞"),
    ("null", "ヌル"),
    ("NA", "該当なし"),
    ("nan", "ナン"),
    ("cell", "セル"),
    ("ＤＮＡ", "デオキシリボ核酸"),
    ("Enzymes", "酵素"),
    ("RNA", "RNA"),
    ("vitamin C", "ビタミンC"),
]


def read_listed(path, codes=EN_JA, columns=()):
    return read_dictionary(path, [*map(language_for, codes)], columns)


def read_pairs(*arguments, **options):
    return [entry[:2] for entry in read_listed(*arguments, **options) if not entry.forbidden]


def table(form="{a}\t{b}", pairs=PAIRS, end="\n"):
    return "".join(form.format(a=a, b=b, n=n) + end for n, (a, b) in enumerate(pairs, 1))


@pytest.fixture
def save(tmp_path):
    def save(content, name="list.txt"):
        path = tmp_path / name
        if isinstance(content, dict):
            book = openpyxl.Workbook()
            book.remove(book.active)
            for title, rows in content.items():
                sheet = book.create_sheet(title)
                for row in rows:
                    sheet.append(row)
            book.save(path)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


LAYOUTS = {
    "tabs": table(),
    "commas": table("{a},{b}"),
    "comma and space": table("{a}, {b}"),
    "full-width commas": table("{a}，{b}"),
    "semicolons": table("{a};{b}"),
    "semicolons and decimal commas": table("{a};{b};0,{n}"),
    "bars": table("{a} | {b}"),
    "spaces": table("{a} {b}"),
    "ideographic spaces": table("{b}\u3000{a}"),
    "quoted": table('"{a}","{b}"'),
    "quoted tabs": table('"{a}"\t"{b}"'),
    "quoted and padded": table(' "{a}" , "{b}" '),
    "trailing separator": table("{a},{b},"),
    "trailing tab after commas": table("{a},{b}\t"),
    "empty first column": table(",{a},{b}"),
    "padding": table(" {a}\u3000\t\u3000{b}\xa0"),
    "CRLF": table(end="\r\n"),
    "CR": table(end="\r"),
    "no last newline": table().rstrip(),
    "empty rows": "\n" + table(end="\n\n\t\n"),
    "repeats": table() * 2,
    "reversed": table("{b}\t{a}"),
    "order changes midway": table(pairs=PAIRS[:4]) + table("{b}\t{a}", PAIRS[4:]),
    "header": "English\tJapanese\n" + table(),
    "header in Japanese": "日本語\t英語\n" + table("{b}\t{a}"),
    "header of codes": "en-US\tja_JP\n" + table(),
    "header of roles": "SourceTerm\tTarget term\n" + table(),
    "header as a comment": "# term\ttranslation\n" + table(),
    "header in the wrong order": "Japanese\tEnglish\n" + table(),
    "header twice": ("en\tja\n" + table()) * 2,
    "title": "Lab terms\nEnglish\tJapanese\n" + table(),
    "title with a comma": "Lab terms, revised\nEnglish,Japanese\n" + table("{a},{b}"),
    "padded titles": "用語集,\n2024,\n,\n英語,日本語\n" + table("{a},{b}"),
    "title without header": "Lab terms\n\n" + table(),
    "comments first": "# Exported in May\n# Rows: 10\n" + table(),
    "title over spaces": "Our lab terms\nen ja\n" + table("{a} {b}"),
    "Excel's hint": "sep=;\n" + table("{a};{b}"),
    "numbers first": table("{n}\t{a}\t{b}"),
    "codes first": table("T-00{n}\t{a}\t{b}"),
    "fenced, with no-break spaces": "```csv\n" + table("{a},{b}").replace(" ", "\xa0") + "```\n",
    "advice on usage": "English,Japanese,Usage\n" + table("{a},{b},Do not use as a verb"),
    "colons": table("{a}: {b}"),
    "equals signs": table("{a} = {b}"),
    "arrows": table("{a} -> {b}"),
    "double arrows": table("{a}⇒{b}"),
    "dashes": table("{a} – {b}"),
    "bullets": "// Our terms\n---\n" + table("- {a}: {b}"),
    "numbered items": table("{n}. {a} = {b}"),
    "tabs that align": table("{a}\t\t{b}", PAIRS[:1]) + table(pairs=PAIRS[1:]),
    "DeepL's codes": table("{a},{b},EN,JA"),
    "header that tells no column": "Key,Value\n" + table("{a},{b}"),
    "HTML": "<table><tr><th>en<th>ja" + table("<tr><td><b>{a}</b><td>\n{b}<br>") + "</table>",
    "a lone sheet under any name": {"Version 2": PAIRS},
    "comments over spaces": "# our list\n\n" + table("{a} {b}"),
    "Markdown": "Text, more.\n\n| English | Japanese |\n|:--|---|\n" + table("| **{a}** | `{b}` |"),
    "header in phrases": "English Term,Approved Translation\n" + table("{a},{b}"),
    "header with regions": "String ID,English (US),Japanese (Japan)\n" + table("x.{a},{a},{b}"),
    "header of compounds": "英単語,意味,日本語訳語\n" + table("{a},説明{n},{b}"),
    "provenance named Source": "Term,Translation,Source\n" + table("{a},{b},page {n}"),
    "roles against the direction": "Source,Memo,Target\n" + table("{b},見よ{n},{a}"),
    "another language of the script": "English,Chinese,Japanese\n" + table("{a},的{b},{b}"),
    "history": {"Terms": PAIRS, "Log": [("Ann", "初版")], "2": [("版", "担当"), ("a", "初版")]},
    "notes last": table("{a}\t{b}\t要確認{n}\tcheck {a}"),
    "named extras": "ID,Note,読み,英語,日本語\n" + table("{n},x{a},読{b},{a},{b}"),
    "a third language": "German,English,Japanese\n" + table("das {a},{a},{b}"),
    "note over two lines": table('{a},{b},"see ""{a}"",\npage {n}"'),
    "UTF-8 with a BOM": table().encode("utf-8-sig"),
    "UTF-16": table().encode("utf-16"),
    "UTF-16 big-endian": ("\ufeff" + table()).encode("utf-16-be"),
    "Shift_JIS": table().encode("cp932"),
    "EUC-JP": table().encode("euc_jp"),
    "workbook": {"Terms": PAIRS},
    "workbook with extras": {
        "Cover": [["Lab terms"]],
        "Terms": [["用語集"], [], [None, "No.", "日本語", "英語", "備考"]]
        + [[None, n, b, a, "要確認"] for n, (a, b) in enumerate(PAIRS)],
    },
    "workbook of two lists": {"One": PAIRS[:5], "Two": [(b, a) for a, b in PAIRS[5:]]},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_clean_pairs(save, layout):
    assert read_pairs(save(LAYOUTS[layout]), EN_JA) == PAIRS


def test_two_lines_of_euc_jp_are_not_taken_for_half_width_kana(save):
    pairs = [("zealous", "熱心"), ("perilous", "険悪")]
    assert read_pairs(save(table(pairs=pairs).encode("euc_jp"))) == pairs


def test_the_other_direction(save):
    assert read_pairs(save(table()), ("ja", "en")) == [(b, a) for a, b in PAIRS]


@pytest.mark.parametrize(
    "pairs",
    [
        [("English", "英語"), ("source", "出典"), ("term", "用語"), ("cell", "細胞")],
        [("source", "出典"), ("date", "日"), ("cell", "細胞")],
        [("cell", ""), ("", "酵素"), ("gene", "遺伝子"), ("liver", ""), ("lung", "")],
        [('"open', "開く"), ("gene", "遺伝子"), ('5"', "5インチ"), ('"big" cell', "大細胞")],
        [("a, b", "甲, 乙"), ("c, d", "丙, 丁")],
        [("CPU", "CPU"), ("central unit", "CPU"), ("disk drive", "HDD"), ("mouse", "マウス")],
        [("β酸化", "β酸化"), ("β-oxidation", "β酸化"), ("α", "アルファ")],
        [("Cells", "幹 細胞"), ("cancer", "ｶﾞﾝ"), ("#tag", "=1+1")],
        [("cell", "細胞")],
    ],
)
def test_entries_stay_as_typed(save, pairs):
    assert read_pairs(save(table(pairs=pairs)), EN_JA) == pairs


@pytest.mark.parametrize(
    "text",
    [
        "dog\tHund\ncat\tKätzchen\n",
        "dog Hund\ncat Kätzchen\n",
        "Deutsch,English\nHund,dog\nKätzchen,cat\n",
        "target,source\nHund,dog\nKätzchen,cat\n",
        "French,de,Term\nchien,Hund,dog\nchat,Kätzchen,cat\n",
        "1 dog Hund\n2 cat Kätzchen\n",
    ],
)
def test_languages_of_one_script_follow_the_header_or_the_file(save, text):
    assert read_pairs(save(text), ("en", "de")) == [("dog", "Hund"), ("cat", "Kätzchen")]


@pytest.mark.parametrize(
    "text",
    [
        table("noun\t名詞\t{a}\t{b}"),
        table("よみ{n}\t{b}\t{a}"),
        table("page {n} of it\t{a}\t{b}"),
        "English\tJapanese (old)\tJapanese (new)\n" + table("{a}\t旧{b}\t{b}"),
    ],
)
def test_a_doubt_lists_the_columns_and_the_key_settles_it(save, text):
    with pytest.raises(InputError, match=r"columns are 1: .*, 3: .*lexicon\.columns"):
        read_pairs(save(text))
    last = text.splitlines()[-1].split("\t")
    assert read_pairs(save(text), columns=[last.index(word) + 1 for word in PAIRS[-1]]) == PAIRS


def test_columns_by_name(save):
    sheets = {
        "A": [("Title",), ("Ours", "Theirs", "Goal"), *((b, "別", a) for a, b in PAIRS)],
        "Do not use": [("cell", "独房")],
    }
    listed = read_listed(save(sheets), columns=["goal", "Ours"])
    assert listed == [*((a, b, False) for a, b in PAIRS), ("cell", "独房", True)]
    assert read_pairs(save({"A": PAIRS, "History": [("Ann", "初版")]}), columns=[1, 2]) == PAIRS
    with pytest.raises(InputError, match=r"no columns \['English', 'Klingon'\].* 2: 'Japanese'"):
        read_pairs(save("English,Japanese\ncell,細胞\n"), columns=["English", "Klingon"])


def tbx(version, concept):
    root, entry, section, group = {
        2: ("martif", "termEntry", "langSet", "<ntig><termGrp>{}</termGrp></ntig>"),
        3: ("tbx", "conceptEntry", "langSec", "<termSec>{}</termSec>"),
    }[version]
    note = '<term>{}</term><termNote type="administrativeStatus">{}Term-admn-sts</termNote>'
    body = "".join(
        f'<{section} xml:lang="{code}">'
        + "".join(group.format(note.format(*term)) for term in terms.items())
        + f"</{section}>"
        for code, terms in concept.items()
    )
    space = ' xmlns="urn:iso:std:iso:30042:ed-2"' * (version == 3)
    return f"<{root}{space}><text><body><{entry}>{body}</{entry}></body></text></{root}>"


CONCEPT = {
    "ja-JP": {"細胞": "preferred", "セル": "admitted", "独房": "deprecated"},
    "zh": {"细胞": "preferred", "牢房": "deprecated"},
    "EN": {"cell": "preferred", "cellule": "superseded"},
}
GOOD, BAD = [("cell", "細胞"), ("cell", "セル")], ("cell", "独房")


@pytest.mark.parametrize(
    "content",
    [
        tbx(2, CONCEPT),
        ('<?xml version="1.0" encoding="UTF-16"?>' + tbx(3, CONCEPT)).encode("utf-16"),
        "English,Japanese,Status\ncell,細胞,approved\ncell,セル,\ncell,独房,Deprecated in 2.0\n",
        "英語,日本語,状態\ncell,細胞,承認\ncell,セル,承認\ncell,独房,使用禁止\n",
        "English,Japanese,Forbidden\ncell,細胞,FALSE\ncell,セル,\ncell,独房,TRUE\n",
        "cell\t細胞\tnot a deprecated one\ncell\tセル\ncell\t独房\tDo not use!\n",
        "English,Do not use,Japanese 1,Japanese 2\ncell,独房,細胞,セル\n",
        "English,Japanese,Status,English,Japanese,Status\ncell,細胞,,cell,独房,NG\ncell,セル\n",
        {"Terms": [("cell", "細胞\nセル")], "禁止用語": [("英語", "日本語"), BAD]},
        {"Terms": GOOD, "Forbidden": [("English", "Do not use", "Japanese"), (*BAD, "細胞")]},
    ],
)
def test_several_translations_and_forbidden_ones(save, content):
    listed = read_listed(save(content))
    assert [entry[:2] for entry in listed if not entry.forbidden] == GOOD
    assert [entry[:2] for entry in listed if entry.forbidden] == [BAD]


@pytest.mark.parametrize(
    "rows",
    [
        [("独房",)],
        [("Japanese",), ("独房",)],
        [("Term", "Reason"), ("独房", "a prison's")],
        [("Do not use", "Preferred term"), ("独房", "細胞")],
    ],
)
def test_a_lone_forbidden_word_has_no_source(save, rows):
    assert read_listed(save({"Terms": GOOD, "Do not use": rows}))[2:] == [("", "独房", True)]


def test_one_forbidden_word_in_a_long_list(save):
    text = "English,Japanese,Avoid\n" + "a,甲\n" + "cell,細胞,独房\n" + "b,乙\n" * 3000
    assert (*BAD, True) in read_listed(save(text))


def test_a_term_merged_over_its_translations(tmp_path):
    book = openpyxl.Workbook()
    for row in [("cell", "細胞"), (None, "セル"), (None, "酵素")]:
        book.active.append(row)
    book.active.merge_cells("A1:A2")
    book.save(tmp_path / "merged.xlsx")
    assert read_pairs(tmp_path / "merged.xlsx") == [*GOOD, ("", "酵素")]


def test_no_entity_of_a_term_base_is_fetched(save):
    secret = save("細胞", "secret.txt")
    concept = {"en": {"cell": "preferred"}, "ja": {"&x;": "preferred"}}
    text = f'<!DOCTYPE martif [<!ENTITY x SYSTEM "{secret.as_uri()}">]>' + tbx(2, concept)
    with pytest.raises(InputError, match="entities are not expanded"):
        read_pairs(save(text))


@pytest.mark.parametrize("content", ["", "English,Japanese\n"])
def test_an_empty_dictionary_has_no_entries(save, content):
    assert read_pairs(save(content)) == []


def test_numbers_in_a_workbook_read_as_they_show(save):
    rows = [*PAIRS, (404, "エラー"), (True, "真")]
    assert read_pairs(save({"Terms": rows}), EN_JA)[-2:] == [("404", "エラー"), ("TRUE", "真")]


def test_what_is_passed_over_is_logged(save, caplog):
    read_pairs(save({"Cover": [["Hello"]], "Terms": [(a, b, f"別{b}") for a, b in PAIRS]}), EN_JA)
    assert "'Cover': skipped" in caplog.text


@pytest.mark.parametrize(
    ("content", "languages", "message"),
    [
        ("<?xml version='1.0'?><tmx/>", EN_JA, "this is TMX"),
        ('{\n "cell": "細胞"\n}', EN_JA, "this is JSON"),
        ("the saddle of a horse, made of wood\t鞍\n".encode("euc_jp"), EN_JA, "not clear"),
        ("English,German\ndog,Hund\n", EN_JA, "in en and ja.*'German'"),
        ("cell\ngene\nstem cell\n", EN_JA, "two columns"),
        ("dog Hund\nhot dog Würstchen\n", ("en", "de"), "line 2.*put a tab"),
        ("Müller\tmeunier\n".encode("cp1252"), ("de", "fr"), "save it as UTF-8"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", EN_JA, "give a table"),
        (b"PK\x03\x04 cut short", EN_JA, "not a readable workbook"),
        pytest.param("a\tb\n" + "x" * 60_000, EN_JA, "line 2: over 50,000", id="long line"),
        pytest.param({"A": [("a", "訳\n" * 201)]}, EN_JA, "over 200 terms", id="tall cell"),
        pytest.param("a," * 1001, EN_JA, "over 1,000 columns", id="wide row"),
    ],
)
def test_refusals_name_the_file_and_the_cause(save, content, languages, message):
    with pytest.raises(InputError, match=rf"list\.txt.*{message}"):
        read_pairs(save(content), languages)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="No such file"):
        read_terms(tmp_path / "absent.txt")


@pytest.mark.parametrize("limit", ["MAX_CHARACTERS", "MAX_LINES"])
def test_long_files_are_refused(save, monkeypatch, limit):
    monkeypatch.setattr(sheets, limit, 5)
    with pytest.raises(InputError, match="past the limit of 5"):
        read_pairs(save(table()), EN_JA)


@pytest.mark.parametrize("far_cell", ["XFD1048576", "Z300000"])
def test_a_huge_sparse_sheet_is_refused(tmp_path, far_cell):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active[far_cell] = "cell"
    book.save(tmp_path / "sparse.xlsx")
    with pytest.raises(InputError, match="limit"):
        read_terms(tmp_path / "sparse.xlsx")


def test_a_workbook_that_unpacks_too_far_is_refused(save):
    path = save({"Terms": PAIRS})
    with (
        zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/padding.xml", "w") as member,
    ):
        for _ in range(251):
            member.write(bytes(10**6))
    with pytest.raises(InputError, match="limit"):
        read_pairs(path, EN_JA)


@given(
    st.lists(st.lists(st.text('a細 ,;"\n').map(str.strip), min_size=2, max_size=4), min_size=1),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_whatever_the_csv_module_writes_is_split_again(rows, separator, quoting):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting, lineterminator="\n").writerows(rows)
    assert split_rows(text.getvalue().splitlines(), separator) == rows


@given(st.lists(st.sampled_from([*'a細1 ,;"\t\n\r#', "term", "en", "id", "1,1,0,1,0,0,0,(),"])))
def test_any_text_gives_entries_or_a_refusal(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes("".join(pieces).encode())
    for read in (read_terms, read_synonym_pairs, lambda path: read_pairs(path, EN_JA)):
        try:
            entries = read(path)
        except InputError as error:
            assert "\n" not in str(error)
        else:
            assert len(set(entries)) == len(entries)


SYNONYMS = [("本", "書物"), ("くるま", "自動車"), ("医者", "医師")]


@pytest.mark.parametrize(
    "content",
    [
        table(pairs=SYNONYMS),
        table("10{n}\t{a}\t20{n}\t{b}", SYNONYMS, end="\n\n"),
        table("10{n} {a} 20{n} {b}", SYNONYMS),
        "word1,word2,mean\n" + table("{a},{b},{n}.5", SYNONYMS),
        "単語,同義語\n" + table("{a},{b}", SYNONYMS) + "孤独,\n",
        table("00000{n},1,0,1,0,0,0,(),{a},,\n00000{n},1,0,2,0,0,0,(),{b},,\n", SYNONYMS),
        table("{n},,,,,,,,{a},,\n{n},,,,,,,,{b},,", SYNONYMS),
        table("{n}.0,1.0,0.0,1,0,0,0,(),{a}\n{n}.0,1.0,1.0,2,0,0,0,(),{b}", SYNONYMS),
        "n/a\t本\t1.8E+05\t書物\n" + table("10{n}\t{a}\t20{n}\t{b}", SYNONYMS[1:]),
        {"Pairs": SYNONYMS},
        table("{a}, {b}", SYNONYMS),
        "word,synonym,status\n本,雑誌,rejected\n" + table("{a},{b},", SYNONYMS),
    ],
)
def test_each_layout_gives_the_clean_synonyms(save, content):
    assert read_synonym_pairs(save(content)) == SYNONYMS


def test_english_synonyms_that_resemble_a_header(save):
    pairs = [("word", "term"), ("car", "motor car")]
    assert read_synonym_pairs(save(table("{a},{b}", pairs))) == pairs


def test_solr_rules_keep_their_directions(save):
    path = save(
        "#a, b\ncar,auto, motor car\n\nlone\ni-pod, i pod => ipod\n1\\,2 => 1\\,2, a\\=>b\n"
    )
    group = ["car", "auto", "motor car"]
    assert set(read_synonyms(path)[0]) == {
        *((a, b) for a in group for b in group if a != b),
        *[("i-pod", "ipod"), ("i pod", "ipod"), ("1,2", "a=>b")],
    }
    assert len(read_synonym_pairs(save("車,自動車,クルマ\n変更,更新,改訂\n"))) == 6
    with pytest.raises(InputError, match="line 2: a rule takes one =>"):
        read_synonyms(save("a, b\na => b => c\n"))


def test_no_third_synonym_is_lost_silently(save, caplog):
    assert len(read_synonym_pairs(save("車、自動車、クルマ\n本、書物\n"))) == 4
    listed = read_synonym_pairs(save('Term,Synonyms\ncar,"auto, motor car"\n'))
    assert listed == [("car", "auto"), ("car", "motor car")] and not caplog.text
    assert read_synonym_pairs(save("car\tauto\tmotor\n")) == [("car", "auto")]
    assert "read two columns" in caplog.text


def test_stray_quotation_marks_in_queries_stay(save):
    assert read_terms(save('"open\ncell\n5"\n')) == ['"open', "cell", '5"']


def test_forbidden_synonyms_are_kept_apart(save):
    path = save("word,synonym,status\n本,雑誌,rejected\n本,書物,\n")
    allowed, forbidden = read_synonyms(path)
    assert allowed == [("本", "書物"), ("書物", "本")]
    assert forbidden == [("本", "雑誌"), ("雑誌", "本")]


def test_sudachi_flags(save):
    flags = {"代金": 1, "料金": 0, "値段": 1, "ただ": 2, "費用": 0}
    text = "".join(f"000001,1,{flag},1,0,0,0,(),{word},,\n" for word, flag in flags.items())
    assert set(read_synonym_pairs(save(text))) == {
        ("料金", "費用"),
        *((a, b) for a in ("料金", "費用") for b in ("代金", "値段")),
    }


def test_an_endless_sudachi_group_is_refused(save):
    with pytest.raises(InputError, match="group 7: over 200"):
        read_synonym_pairs(save("".join(f"7,,,,,,,,w{n},,\n" for n in range(201))))


TERMS = ["translation", "stem cell", "shock, septic", "1,2-diol", "null", "幹 細胞"]
LINES = [(term, "") for term in TERMS]


@pytest.mark.parametrize("name", ["queries.txt", "queries.csv"])
@pytest.mark.parametrize(
    "content",
    [
        table("{a}", LINES),
        table(" {a}\u3000", LINES * 2, end="\r\n\r\n"),
        table('"{a}"', LINES),
        table('"{a}",', LINES),
        table("{n}\t{a}", LINES),
        "Term\n" + table("{a}", LINES),
        "Wanted for May\n\nqueries\n" + table("{a}", LINES),
        "note,term\n" + table('ask {n} people,"{a}"', LINES),
        table("{a}", LINES).encode("utf-16"),
        {"Sheet": [["No.", "用語"], *enumerate(TERMS)]},
    ],
)
def test_each_layout_gives_the_clean_queries(save, content, name):
    assert read_terms(save(content, name)) == TERMS


@pytest.mark.parametrize("text", ["日本語,English\n細胞,cell\n", "細胞\tcell\n", tbx(2, CONCEPT)])
def test_queries_come_from_the_column_of_their_language(save, text):
    assert read_terms(save(text), language_for("en")) == ["cell"]
    assert read_terms(save(text), language_for("ja"))[0] == "細胞"


def test_queries_that_all_hold_a_comma(save):
    terms = ["shock, septic", "cell, stem", "acid, amino"]
    assert read_terms(save("\n".join(terms), "queries.csv")) == terms
    assert read_terms(save("1,cell\n2,gene\n3,lung\n", "queries.csv")) == ["cell", "gene", "lung"]


def test_the_kyoto_lexicon_as_it_comes(shared_data, save):
    with tarfile.open(shared_data / "kyoto" / "wiki_corpus_2.01.tar.gz") as archive:
        member = next(m for m in archive if m.name.endswith("kyoto_lexicon.csv"))
        data = archive.extractfile(member).read()
    rows = list(csv.reader(io.StringIO(data.decode().replace("\xa0", " "))))[1:]
    expected = {(row[1].strip(), row[0].strip()) for row in rows} - {("", "")}
    assert set(read_pairs(save(data), EN_JA)) == expected


def test_term_lists_as_teams_publish_them(shared_data, caplog):
    folder = shared_data / "formats" / "termlists"
    expected = {
        "engineering.xlsx": ("Advection", "移流"),
        "hugo.md": ("Internal Link", "内部リンク"),
        "openchain.txt": ("specification", "仕様"),
        "osgeo.txt": ("hydrology", "水文学"),
    }
    for name, pair in expected.items():
        pairs = read_pairs(folder / name)
        assert pair in pairs and all(map(all, pairs)) and ("English", "Japanese") not in pairs
    sample = read_pairs(folder / "omegat-sample.tbx", ("en", "hu"))
    assert sample == [("alpha smoothing factor", "hu translation")]
    assert not caplog.text


def test_the_published_synonym_files(shared_data):
    assert len(read_synonym_pairs(shared_data / "synonyms" / "jwn_synonyms.ver.1.0")) == 11_753
    pairs = read_synonym_pairs(shared_data / "synonyms" / "sudachi_synonyms.txt")
    assert ("支払い", "勘定") in pairs
    assert ("御愛想", "お愛想") not in pairs


@pytest.mark.parametrize("word", ["аае", "ж", "αβ", "éè", "±"])
def test_valid_utf8_is_never_taken_for_a_japanese_encoding(tmp_path, word):
    (tmp_path / "queries.txt").write_text(f"s8\n{word}\n", "utf-8")
    assert read_terms(tmp_path / "queries.txt") == ["s8", word]
