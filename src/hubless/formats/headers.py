"""What the names above a word list's columns say, and where those names are."""

import re
import unicodedata

from hubless.formats.sheets import Row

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
    "extra": "id no nr # number index note notes comment comments remark remarks pos speech "
    "reading yomi kana furigana romaji pronunciation definition description example context "
    "domain category field status date author frequency count rank score confidence priority "
    "番号 項番 備考 注 注記 メモ コメント 品詞 読み 読み方 よみ ヨミ よみがな ふりがな フリガナ "
    "かな カナ ローマ字 定義 説明 例文 用例 分野 分類 出典 頻度",
    **{code: f"{code} {names}" for code, names in LANGUAGES.items()},
    "source": "source src 原語 原文 ソース 翻訳元",
    "target": "target tgt trg translation translations candidate synonym synonyms "
    "訳 訳語 訳文 対訳 翻訳 翻訳先 ターゲット 同義語 類義語 類語",
    "term": "term terms word words query queries keyword keywords headword entry "
    "用語 単語 語 語句 見出し 見出し語 キーワード クエリ 検索語",
}
_ROLE_OF = {name: role for role, names in _ROLES.items() for name in names.split()}
_FILLERS = {"a", "b", "in", "of", "part", "language", "lang", "text", "name", "us", "gb", "uk"}
_MAX_TITLE_ROWS = 20


def role(name: str) -> str:
    """What a column of this name holds, or "" if this is no column name that we know."""
    name = re.sub(r"\b([a-z]{2})[-_][a-z]{2}\b", r"\1", _plain(name))  # en-US
    words = [word for word in re.findall(r"[^\W\d_]+|#", name) if word not in _FILLERS]
    roles = {_ROLE_OF.get(word, "") for word in words}
    return "" if "" in roles else next((known for known in _ROLES if known in roles), "")


def split_header(rows: list[Row]) -> tuple[Row, list[Row]]:
    """The header ([] if there is none) and the filled rows below it. Titles are left out."""
    filled = [number for number, row in enumerate(rows) if row]
    widest_above = 0
    for number in filled[:_MAX_TITLE_ROWS]:
        row = rows[number]
        set_apart = number == filled[0] or not rows[number - 1]
        if _is_header(row) and (set_apart or widest_above < _width(row)):
            return row, [row for row in rows[number + 1 :] if row and row != rows[number]]
        widest_above = max(widest_above, _width(row))
    return [], [rows[number] for number in filled]


def _is_header(row: Row) -> bool:
    names = [name for name in row if name]
    roles = [found for found in map(role, names) if found]
    if len(names) == 1:
        return False
    if len(roles) < 2 or (len(roles) == 2 and len(names) > 4):
        return False
    # "English, 英語" and "word, term" are entries; "word1, word2" is a header.
    return len(set(roles)) > 1 or any(re.search(r"\d|[ _][ab]$", _plain(name)) for name in names)


def _plain(name: str) -> str:
    return unicodedata.normalize("NFKC", name[:100]).casefold()


def _width(row: Row) -> int:
    return sum(map(bool, row))
