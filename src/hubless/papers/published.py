"""The figures that the two papers print."""

from hubless.papers.sparsification.sweeps import CENTERING, METRICS, RAW, Method, Sweep

# Shigeto, Shimbo and Matsumoto, Table 3: MRR and skewness by Euclidean distance, then by cosine.
_TABLE_3 = {
    0.0: (15.1, 7.84, 15.1, 7.84),
    0.5: (15.4, 7.27, 15.4, 7.29),
    1.0: (18.3, 5.08, 17.9, 5.21),
    1.5: (21.3, 3.95, 22.4, 3.75),
    2.0: (21.8, 4.22, 23.3, 3.20),
    2.5: (18.4, 8.48, 23.3, 2.58),
    3.0: (12.3, 12.66, 22.8, 2.18),
    3.5: (8.3, 14.47, 19.3, 2.04),
    4.0: (5.5, 15.00, 17.5, 1.94),
    4.5: (3.4, 14.58, 15.3, 1.95),
    5.0: (2.8, 14.32, 13.6, 1.93),
    5.5: (2.9, 14.38, 12.2, 1.92),
    6.0: (2.6, 14.22, 10.3, 1.91),
}
_METHODS = {
    RAW: _TABLE_3[0.0],
    CENTERING: (15.1, 7.84, 23.0, 3.00),
    # The paper does not name its order, so its figures stand beside both of ours.
    **{
        Method("sparsification", order, a): row
        for order in ("smallest", "largest")
        for a, row in _TABLE_3.items()
    },
}
_COLUMNS = [(metric, figure) for metric in METRICS for figure in ("mrr", "skewness")]
SWEEP = Sweep(
    {
        (method, *column): [value]
        for method, row in _METHODS.items()
        for column, value in zip(_COLUMNS, row, strict=True)
    }
)
DATASET = {"source": 139_404, "target": 512_504, "pair": 1_213, "distractor": 1_366}


def _pairs(*pairs: tuple[str, str, float]) -> list[dict[str, object]]:
    return [dict(zip(("first", "second", "cosine"), pair, strict=True)) for pair in pairs]


# Joko, Matsuda and Yamaguchi, under the keys of experiments.json.
EXPERIMENTS: dict = {
    "vocabulary": 78_274,
    "dimensions": 200,
    "pairs": 8_373,
    "mean_synonym": 0.258,
    "mean_random": 0.075,
    "t": 71.7,
    "accuracy": 92.59,
    "precision": 0.913,
    "recall": 0.942,
    "f1": 0.927,
    "confusion": [[7_888, 485], [756, 7_617]],
    "highest": _pairs(
        ("ウェブブラウザ", "ブラウザ", 0.889),
        ("相打ち", "相討ち", 0.877),
        ("サイト", "ホームページ", 0.872),
        ("ウェブサイト", "サイト", 0.871),
        ("反乱", "叛乱", 0.863),
        ("敵意", "敵愾心", 0.855),
        ("ウェブサイト", "ホームページ", 0.852),
        ("吃水", "喫水", 0.852),
        ("憤慨", "激怒", 0.849),
        ("考え", "考え方", 0.845),
    ),
    "lowest": _pairs(
        ("キャリヤ", "経歴", -0.197),
        ("サイン", "兆", -0.199),
        ("キー", "緒", -0.211),
        ("サム", "和", -0.213),
        ("サークル", "丸", -0.213),
        ("ルール", "定則", -0.216),
        ("ノース", "子", -0.217),
        ("ポイント", "地", -0.229),
        ("ハイム", "家作", -0.240),
        ("ラック", "幸", -0.284),
    ),
}
