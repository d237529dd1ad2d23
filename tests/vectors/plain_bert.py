"""A tiny sentence-transformers model, and BERT's forward pass written plainly in NumPy."""

import json

import numpy as np
import tokenizers
from safetensors import safe_open
from safetensors.numpy import load_file, save_file
from scipy.special import erf, softmax

WIDTH, INNER, LAYERS, POSITIONS = 32, 48, 2, 16
LETTERS = "abcdefghijklmnopqrstuvwxyz寺社"
TOKENS = ["[UNK]", "[CLS]", "[SEP]", *LETTERS, *(f"##{letter}" for letter in LETTERS)]


def write_model(folder, *, like_labse=True, seed=0):
    """Like LaBSE: the first token and a dense layer. Else the tokens' mean, like MiniLM."""
    random, weights = np.random.default_rng(seed), {}

    def normal(*shape, scale=0.2):
        return random.normal(0, scale, shape).astype(np.float32)

    def dump(name, value):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps(value))

    for name, rows in {"word": len(TOKENS), "position": POSITIONS, "token_type": 2}.items():
        weights[f"embeddings.{name}_embeddings.weight"] = normal(rows, WIDTH, scale=1)
    shapes = {f"attention.self.{role}": (WIDTH, WIDTH) for role in ("query", "key", "value")}
    shapes |= {"attention.output.dense": (WIDTH, WIDTH)}
    shapes |= {"intermediate.dense": (INNER, WIDTH), "output.dense": (WIDTH, INNER)}
    norms = ["embeddings"]
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        norms += [f"{layer}.attention.output", f"{layer}.output"]
        for name, shape in shapes.items():
            weights[f"{layer}.{name}.weight"] = normal(*shape)
            weights[f"{layer}.{name}.bias"] = normal(shape[0])
    for name in norms:
        weights[f"{name}.LayerNorm.weight"] = 1 + normal(WIDTH)
        weights[f"{name}.LayerNorm.bias"] = normal(WIDTH)

    config = {"model_type": "bert", "hidden_act": "gelu", "hidden_size": WIDTH}
    config |= {"num_hidden_layers": LAYERS, "num_attention_heads": 4, "layer_norm_eps": 1e-12}
    dump("config.json", config | {"max_position_embeddings": POSITIONS})
    save_file(weights, folder / "model.safetensors")
    modules = {"Transformer": "", "Pooling": "1_Pooling"}
    pooling = {"pooling_mode_cls_token": like_labse, "pooling_mode_mean_tokens": not like_labse}
    dump("1_Pooling/config.json", pooling)
    if like_labse:
        modules |= {"Dense": "2_Dense", "Normalize": "3_Normalize"}
        dump("2_Dense/config.json", {"activation_function": "torch.nn.modules.activation.Tanh"})
        dense = {"linear.weight": normal(24, WIDTH), "linear.bias": normal(24)}
        save_file(dense, folder / "2_Dense/model.safetensors")
    listed = [{"type": f"sentence_transformers.models.{k}", "path": p} for k, p in modules.items()]
    dump("modules.json", listed)

    vocabulary = {token: number for number, token in enumerate(TOKENS)}
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordPiece(vocabulary))
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.BertPreTokenizer()
    template = [{"ids": [TOKENS.index("[CLS]")]}, {"seq": "A"}, {"ids": [TOKENS.index("[SEP]")]}]
    tokenizer.post_processor = tokenizers.processors.TemplateProcessing(template)
    tokenizer.save(folder / "tokenizer.json")
    return folder


def encode(folder, texts):
    """Unit vectors, a text at a time, in floats."""
    config = json.loads((folder / "config.json").read_text())
    pooling = json.loads((folder / "1_Pooling/config.json").read_text())
    tokenizer = tokenizers.Tokenizer.from_file(folder / "tokenizer.json").compile()
    vectors = []
    with safe_open(folder / "model.safetensors", "numpy") as weights:
        for text in texts:
            states = forward(config, weights, list(tokenizer.encode(text).ids))
            vector = states[0] if pooling["pooling_mode_cls_token"] else states.mean(axis=0)
            if (folder / "2_Dense").is_dir():
                dense = load_file(folder / "2_Dense/model.safetensors")
                vector = np.tanh(dense["linear.weight"] @ vector + dense["linear.bias"])
            vectors.append(vector / np.linalg.norm(vector))
    return np.array(vectors)


def forward(config, weights, ids):
    get = weights.get_tensor

    def linear(x, name):
        return x @ get(f"{name}.weight").T + get(f"{name}.bias")

    def norm(x, name):
        x = x - x.mean(axis=1, keepdims=True)
        x = x / np.sqrt(x.var(axis=1, keepdims=True) + config["layer_norm_eps"])
        return x * get(f"{name}.LayerNorm.weight") + get(f"{name}.LayerNorm.bias")

    words = weights.get_slice("embeddings.word_embeddings.weight")
    x = np.vstack([words[token : token + 1] for token in ids])
    x += get("embeddings.position_embeddings.weight")[: len(ids)]
    x = norm(x + get("embeddings.token_type_embeddings.weight")[0], "embeddings")
    for layer in (f"encoder.layer.{number}" for number in range(config["num_hidden_layers"])):
        roles = (linear(x, f"{layer}.attention.self.{role}") for role in ("query", "key", "value"))
        heads = zip(*(np.hsplit(r, config["num_attention_heads"]) for r in roles), strict=True)
        seen = np.hstack([softmax(q @ k.T / q.shape[1] ** 0.5, axis=1) @ v for q, k, v in heads])
        x = norm(x + linear(seen, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        inner = linear(x, f"{layer}.intermediate.dense")
        inner = inner * (1 + erf(inner / 2**0.5)) / 2
        x = norm(x + linear(inner, f"{layer}.output.dense"), f"{layer}.output")
    return x
