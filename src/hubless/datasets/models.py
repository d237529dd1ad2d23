"""An encoder's files: in the user's own folder, or fetched once into the Hugging Face cache."""

import logging
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath
from typing import Any

import huggingface_hub as hub
from safetensors import SafetensorError
from tqdm import tqdm

from hubless.errors import InputError
from hubless.formats.tables import StrPath, read_json
from hubless.progress import Progress

WEIGHTS = "model.safetensors"  # plain arrays; the other formats are pickles, which can run code
FILES_OF_MODULE = {
    "Transformer": ["config.json", "tokenizer.json", WEIGHTS],
    "Pooling": ["config.json"],
    "Dense": ["config.json", WEIGHTS],
    "Normalize": [],
}
REMEDY = (
    "Set `encoder` to sentence-transformers/LaBSE, "
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2, or a folder with such a model"
)

logger = logging.getLogger(__name__)


def model_folder(model: StrPath) -> Path:
    """The folder of a sentence-transformers model. Only files that are absent are fetched."""
    folder = _file(str(model), "modules.json").parent
    if read_part(_file(str(model), "config.json")).get("model_type") != "bert":
        raise InputError(f"{model}: only models of the BERT type can be run. {REMEDY}")
    for file in model_files(folder):
        _file(str(model), file)
    return folder


def model_files(folder: Path) -> list[str]:
    """The files that encoding needs, relative to the model's folder."""
    return [str(path / file) for kind, path in modules(folder) for file in FILES_OF_MODULE[kind]]


def modules(folder: Path) -> Iterator[tuple[str, PurePosixPath]]:
    """The kind and the subfolder of each stage of the model, in order."""
    for module in read_part(folder / "modules.json"):
        kind = module["type"].rpartition(".")[2]
        if kind not in FILES_OF_MODULE:
            raise InputError(f"{folder}: a {kind} module cannot be run. {REMEDY}")
        yield kind, PurePosixPath(module["path"])


def read_part(file: Path, read: Callable[[Path], Any] = read_json) -> Any:
    try:
        return read(file)
    except (ValueError, TypeError, SafetensorError) as error:
        raise InputError(f"{file} cannot be read ({error}). Delete it, or copy it again") from error


def _file(model: str, file: str) -> Path:
    folder = Path(model).expanduser()
    if folder.is_dir():
        if not (folder / file).is_file():
            raise InputError(f"{model}: the encoder's folder has no {file}. {REMEDY}")
        return folder / file
    try:
        cached = hub.try_to_load_from_cache(model, file)
        return Path(cached if isinstance(cached, str) else _download(model, file))
    except hub.errors.LocalEntryNotFoundError as error:
        raise InputError(
            f"The encoder {model} is not on this machine, and Hugging Face cannot be reached. "
            "Connect and run again, set `encoder` to a folder that holds the model, "
            "or remove `encoder` from the config"
        ) from error
    except (hub.errors.HFValidationError, hub.errors.HfHubHTTPError) as error:
        raise InputError(
            f"{model} is neither a folder nor a model on Hugging Face with a {file}. {REMEDY}"
        ) from error


def _download(model: str, file: str) -> str:
    class LoggedBar(tqdm):
        def __init__(self, total: int | None = None, initial: int = 0, **_: Any) -> None:
            super().__init__(total=total, disable=True)
            self.progress = Progress(f"Downloading {model}", (total or 0) - initial, "B")

        def update(self, n: float | None = 1) -> None:
            self.progress.advance(n or 0)

    hub.constants.HF_HUB_DISABLE_TELEMETRY = True
    logger.info(f"Fetching {file} of {model}, once, into {hub.constants.HF_HUB_CACHE}.")
    return hub.hf_hub_download(model, file, tqdm_class=LoggedBar)
