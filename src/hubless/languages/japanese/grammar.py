"""The shapes of Japanese terms.

The words here are the units of the `compounds` rule. The patterns join what that leaves apart,
mostly words that MeCab's dictionary lacks, and so cuts into stems.
"""

from hubless.languages.grammar import ANY, STOP, Grammar, Role
from hubless.languages.language import KANJI
from hubless.languages.sounds import KATAKANA
from hubless.languages.tokens import NOUNS, PLAIN_NOUNS, Pos

STEMS = [Pos.VERB, Pos.ADJECTIVE, Pos.PREFIX, Pos.NUMBER, Pos.SYMBOL]
# How a verb ends when it serves as a noun.
CONTINUATIVE = "[いきぎしじちびみりえけげせぜてねべめれ]"

GRAMMAR = Grammar(
    roles=[
        Role("l", NOUNS, ".*[A-Za-z].*"),  # in Latin letters
        Role("d", ANY, r"\d\d?"),
        Role("j", [Pos.SYMBOL], r"\+\+|#"),
        Role("y", [Pos.SYMBOL], r"\."),
        Role("b", [Pos.SYMBOL], "・"),
        Role("f", NOUNS, "[型次番号期度世相価級]|次元"),  # classifies by a number
        Role("q", NOUNS, KATAKANA.pattern),
        Role("s", PLAIN_NOUNS, KANJI.pattern),  # a lone kanji, which is much like a suffix
        Role("n", PLAIN_NOUNS),
        Role("s", [Pos.SUFFIX]),
        Role("c", [Pos.COUNTER]),
        Role("w", [Pos.ADVERBIAL_NOUN]),
        Role("t", [Pos.FUNCTION_NOUN], "[時中内外上下前後間点]"),  # of time or place
        Role("k", STEMS, f"{KANJI.pattern}+"),  # a kanji of a word that was cut
        Role("k", ANY, "第"),
        Role("g", [Pos.FUNCTION_NOUN, Pos.SUFFIX], "さ"),
        Role("a", [Pos.ADJECTIVE], ".+い"),
        Role("e", [Pos.ADJECTIVE]),  # an adjective's stem
        Role("h", [Pos.VERB, Pos.FUNCTION], "[しい]|しき|[ぁ-ゖ]っ|ち"),  # kana of such a word
        Role("v", [Pos.VERB], f".+{CONTINUATIVE}"),
        Role("u", [Pos.VERB], "[ぁ-ゖ]{2,3}"),  # a name taken for a verb
        Role("o", [Pos.FUNCTION], "の"),
        Role("r", [Pos.FUNCTION], "な"),
        Role("i", [Pos.FUNCTION], "た|て|ま[すしせ]|な[いかくけ]|ず|ら?れる?"),  # follows a verb
        Role("p", [Pos.FUNCTION], "[をがはにとでもや]"),  # follows a noun
        Role("m", [Pos.SYMBOL], "[、,]"),  # a verb before it ends a clause
        STOP,
        Role("z", ANY, r"[\d,.]+"),
    ],
    compound="""(?x)
        [eEkK]g  # 明るさ
        | (?: (?<![nNqQsS]) h{1,2} (?=[nsk])  # しきい値
            | [yY] (?=l) | [nqlNQLSK] | (?<![dDc])[sfF] | k(?!i) )
          (?: [nqlsf] | k(?!i) | h(?=k) | (?<=[kK])[tc]  # 企図振戦, 胆汁うっ滞, 暗点
            | (?<=[lL]) (?:j | yl | L) )+  # C++, Node.js, Active Record
    """,
    heads="lqs",
    phrases=[
        "[lL][NQS]",  # RGB 画像
        "[nqlsNQLS]t[nqs]",  # 安静時振戦
        "[qQ](?:bq)+",  # アメリカン・ボード
        "[dD][fF][nqs]?",  # 2型糖尿病
        "[nqsNQS]df",  # 神経線維腫症1型
        "[nqsNQS](?:v(?=[op])|g)",  # 色混ぜ, 複雑さ
        "(?<![nqs])(?:[vV][nqs]|us)",  # 塗りつぶし色, くる病
    ],
    loose_phrases=[
        "[nqlsNQLS]o[nqlsL]",  # 応仁の乱
        "(?:[aA]|[nsNSkK]r)[nqs]",  # 長い睫毛, 疎な毛髪
    ],
    after_noun="opnqslz",  # 塗りつぶしの色, but not 塗りつぶします
    commonplace=r"""(?x)
        [図表注章節] | 注記 | 訳注 | 概[要観] | すべて | つぎ
        | (本|両|同|別|当該)\ .* | .*\ (的|内|上|中|用|前|後|時|側|未満|済み|可能)
    """,
)
