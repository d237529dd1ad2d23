import pytest

from hubless.languages.sounds import likeness, loan_key, romanise, scientific_key, spelling_key

LOANS = {
    "computer": "コンピューター",
    "simulation": "シミュレーション",
    "cytokine": "サイトカイン",
    "receptor": "レセプター",
    "network": "ネットワーク",
    "culture": "カルチャー",
}


@pytest.mark.parametrize(
    ("kana", "hepburn"),
    [("シンジュク", "shinjuku"), ("つちや", "tsuchiya"), ("チャノユ", "chanoyu"), ("フジ", "fuji")],
)
def test_kana_are_romanised_in_hepburn(kana, hepburn):
    assert romanise(kana) == hepburn


@pytest.mark.parametrize(
    "spellings",
    [("Tōkyō", "Tokyo", "トウキョウ"), ("Nembutsu", "ネンブツ"), ("matcha", "マッチャ")],
)
def test_romanisations_of_one_word_share_a_key(spellings):
    assert len(set(map(spelling_key, spellings))) == 1


@pytest.mark.parametrize("english", LOANS)
def test_a_loan_is_nearest_to_its_own_source(english):
    scores = likeness([loan_key(english)] * len(LOANS), [*map(loan_key, LOANS.values())])
    assert [*LOANS][scores.argmax()] == english
    assert scores.max() > 0.7


@pytest.mark.parametrize(
    ("english", "katakana"),
    [("amylase", "アミラーゼ"), ("genome", "ゲノム"), ("thymine", "チミン")],
)
def test_scientific_loans_are_read_letter_by_letter(english, katakana):
    assert scientific_key(english) == scientific_key(katakana)
