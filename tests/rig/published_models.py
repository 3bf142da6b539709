"""usage: python -m rig.published_models

Downloads the published embedding models into build/models. A model that the hub refuses is
reported and left out, and its tests are skipped.
"""

from pathlib import Path

from huggingface_hub import snapshot_download
from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError

from rig.sandbox import CHECKOUT

DEFAULT_MODEL = "minishlab/potion-multilingual-128M"
MODELS = ("minishlab/potion-base-8M", DEFAULT_MODEL)


def get_directory(name: str) -> Path:
    return CHECKOUT / "build/models" / name


def is_downloaded(name: str) -> bool:
    return (get_directory(name) / "model.safetensors").exists()


def download_model(name: str) -> None:
    files = ["config.json", "tokenizer.json", "model.safetensors"]
    try:
        snapshot_download(name, local_dir=get_directory(name), allow_patterns=files)
    except (HfHubHTTPError, LocalEntryNotFoundError) as error:
        print(f"Skipping the tests of {name}, which could not be downloaded: {error}")


if __name__ == "__main__":
    for model in MODELS:
        download_model(model)
