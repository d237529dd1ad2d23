"""What the names above a word list's columns say, and where those names are."""

import logging
import re
import unicodedata
from itertools import islice, takewhile

from hubless.formats.wordlists.delimited import Row
from hubless.formats.wordlists.sheets import Sheet

LANGUAGES = {
    "ar": "arabic ara アラビア語",
    "de": "german deutsch deu ドイツ語",
    "en": "english eng englisch anglais 英語 英 英文 英訳 英名 英語名 英語表記",
    "es": "spanish español spa スペイン語",
    "fr": "french français fra フランス語",
    "it": "italian italiano ita イタリア語",
    "ja": "japanese jp jpn jap japanisch japonais 日本語 日 和 和文 和訳 和名 日本語名 日本語訳",
    "ko": "korean kor 한국어 韓国語",
    "nl": "dutch nederlands nld オランダ語",
    "pt": "portuguese português por ポルトガル語",
    "ru": "russian rus русский ロシア語",
    "zh": "chinese zho cn 中文 中国語",
}
# A column's role is a language code or one of these; the first that a name mentions counts.
_ROLES = {
    "extra": "id no nr number index note notes comment comments remark remarks pos speech "
    "reading yomi kana furigana romaji pronunciation definition description example context "
    "domain category field status date author frequency count rank score confidence priority "
    "番号 項番 備考 注 注記 メモ コメント 品詞 読み 読み方 よみ ヨミ よみがな ふりがな フリガナ "
    "かな カナ ローマ字 定義 説明 例文 用例 分野 分類 出典 頻度",
    **{code: f"{code} {names}" for code, names in LANGUAGES.items()},
    "source": "source src original 原語 原文 ソース 翻訳元",
    "target": "target tgt trg translation translations candidate equivalent synonym synonyms "
    "訳 訳語 訳文 対訳 翻訳 翻訳先 ターゲット 同義語 類義語 類語",
    "term": "term terms word words query queries keyword keywords headword entry "
    "lemma begriff terme 用語 単語 語 語句 見出し 見出し語 キーワード クエリ 検索語",
}
_ROLE_OF = {name: role for role, names in _ROLES.items() for name in names.split()}
_FILLERS = {"a", "b", "in", "of", "part", "language", "lang", "text", "name", "preferred"}
# Alone in its row, a name such as "translation" or "target" is more likely a query.
_LONE_NAMES = re.compile(
    "terms?|words?|query|queries|keywords?|english|japanese|en|ja"
    "|用語|単語|見出し語|キーワード|クエリ|検索語|英語|日本語"
)
_MAX_TITLE_ROWS = 10

logger = logging.getLogger(__name__)


def role(name: str) -> str:
    """What a column of this name holds, or "" if this is no column name that we know."""
    if name == "#":
        return "extra"
    if re.fullmatch(r"(?i)[a-z]{2}\d+|[a-z]+_?(0|\d\d+)", name):  # a code such as EN1 or word007
        return ""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name[:100]))
    name = re.sub(r"\b([a-z]{2})[-_][a-z]{2}\b", r"\1", name.casefold())  # en-US
    words = [word for word in re.findall(r"[^\W\d_]+", name) if word not in _FILLERS]
    roles = {_ROLE_OF.get(word, "") for word in words}
    return "" if "" in roles else next((known for known in _ROLES if known in roles), "")


def split_header(sheet: Sheet, term_columns: int) -> tuple[Row, list[Row]]:
    """The header ([] if there is none) and the filled rows below it and below any title."""
    rows = sheet.rows
    at = find_header(rows, term_columns)
    header, start = ([], _title_height(rows)) if at is None else (rows[at], at + 1)
    if skipped := [" | ".join(row) for row in rows[:start] if row]:
        level = logging.INFO if _width(header) > 1 and len(skipped) == 1 else logging.WARNING
        logger.log(level, "%s: taken as a title or header, not as terms: %s", sheet.place, skipped)
    return header, [row for row in rows[start:] if row and row != header]


def find_header(rows: list[Row], term_columns: int) -> int | None:
    """The index of the first row of column names that has nothing but a title above it."""
    filled = islice((number for number, row in enumerate(rows) if row), _MAX_TITLE_ROWS + 1)
    widest_above = 0
    for rows_above, number in enumerate(filled):
        row = rows[number]
        set_apart = rows_above == 0 or (rows_above <= 3 and not rows[number - 1])
        if _width(row) == term_columns == 1:
            if set_apart and widest_above <= 1 and _LONE_NAMES.fullmatch(row[-1].casefold()):
                return number
        elif _is_header(row, term_columns) and (
            set_apart or rows_above == 1 or widest_above < _width(row)
        ):
            return number
        widest_above = max(widest_above, _width(row))
    return None


def _is_header(row: Row, term_columns: int) -> bool:
    roles = [found for found in map(role, row) if found]
    if len(roles) < 2 or _width(row) - roles.count("extra") < term_columns:
        return False
    # "English, 英語" and "word, term" are entries; "word1, word2" is a header.
    return len(set(roles)) > 1 or all(re.search(r"(?i)(\d|[ _][ab])$", name) for name in row[:2])


def _title_height(rows: list[Row]) -> int:
    """Without a header, a title is `# comments`, or a lone cell with an empty row below it."""
    if comments := list(takewhile(lambda row: _width(row) == 1 and row[0][:2] == "# ", rows)):
        return len(comments)
    filled = list(islice((number for number, row in enumerate(rows) if row), 3))
    if len(filled) < 3:
        return 0
    title, first, second = filled
    spaced_out = first - title > 1 and second - first == 1
    return first if spaced_out and _width(rows[title]) == 1 < _width(rows[first]) else 0


def _width(row: Row) -> int:
    return sum(map(bool, row))
