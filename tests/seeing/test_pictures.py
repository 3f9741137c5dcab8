import struct
import zlib
from pathlib import Path

import numpy as np
import PIL.Image
import pytest

from assistant.errors import GofishError
from assistant.seeing.cards import complete_ranks
from assistant.seeing.pictures import MAX_MEGAPIXELS, is_picture, load_picture, save_picture
from assistant.seeing.reader import CardReader
from simulation.camera.videos import TableVideo

EXIF_ORIENTATION = 0x0112


@pytest.fixture(scope="module")
def kings() -> PIL.Image.Image:
    video = TableVideo((800, 600))
    video.show("K", at=0)
    return PIL.Image.fromarray(video.frame(1)[..., ::-1])


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        ("a.jpg", "RGB"),
        ("a.jpg", "L"),
        ("a.jpg", "CMYK"),
        ("a.png", "RGBA"),
        ("a.png", "LA"),
        ("a.png", "P"),
        ("a.webp", "RGBA"),
        ("a.avif", "RGB"),
        ("a.bmp", "RGB"),
        ("a.tif", "RGB"),
        ("König \u738b.png", "RGB"),
    ],
)
def test_every_kind_of_picture_is_read(
    reader: CardReader, kings: PIL.Image.Image, tmp_path: Path, name: str, mode: str
) -> None:
    kings.convert(mode, palette=PIL.Image.Palette.ADAPTIVE).save(tmp_path / name)
    assert is_picture(tmp_path / name)
    assert complete_ranks(reader.read(load_picture(tmp_path / name))) == ["K"]


def test_sixteen_bit_grey_is_scaled(tmp_path: Path) -> None:
    PIL.Image.fromarray(np.full((4, 4), 100 * 257, np.uint16)).save(tmp_path / "deep.png")
    assert (load_picture(tmp_path / "deep.png") == 100).all()


def test_what_is_transparent_becomes_white(tmp_path: Path) -> None:
    PIL.Image.new("RGBA", (4, 4)).save(tmp_path / "clear.png")
    assert (load_picture(tmp_path / "clear.png") == 255).all()


def test_a_photo_taken_sideways_is_turned_upright(kings: PIL.Image.Image, tmp_path: Path) -> None:
    exif = PIL.Image.Exif()
    exif[EXIF_ORIENTATION] = 6
    kings.rotate(90, expand=True).save(tmp_path / "sideways.jpg", exif=exif)
    assert np.abs(load_picture(tmp_path / "sideways.jpg")[..., ::-1] - np.asarray(kings, float)).mean() < 4


def test_a_48_megapixel_photo_has_boxes_in_its_own_pixels(
    reader: CardReader, kings: PIL.Image.Image, tmp_path: Path
) -> None:
    kings.resize((8000, 6000), PIL.Image.Resampling.BILINEAR).save(tmp_path / "big.jpg")
    small, big = reader.read(np.asarray(kings)[..., ::-1].copy()), reader.read(load_picture(tmp_path / "big.jpg"))
    assert complete_ranks(big) == ["K"]
    assert np.allclose(np.array(big[0].box) / 10, small[0].box, atol=5)


@pytest.mark.parametrize("side", [9500, 60000])
def test_an_enormous_picture_is_refused_from_its_header(tmp_path: Path, side: int) -> None:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
    (tmp_path / "vast.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT"))
    with pytest.raises(GofishError, match=f"larger than {MAX_MEGAPIXELS} megapixels"):
        load_picture(tmp_path / "vast.png")


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp", "a.avif"])
@pytest.mark.parametrize("kept", [20, 2000])
def test_a_picture_cut_short_is_called_damaged(kings: PIL.Image.Image, tmp_path: Path, name: str, kept: int) -> None:
    path = tmp_path / name
    kings.save(path)
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(GofishError, match="damaged or cut short"):
        load_picture(path)


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"", "is empty"), (b"Ben, any tens?", "isn't a picture"), (b"RIFF\0\0\0\0WAVEfmt ", "isn't a picture")],
)
def test_other_files_are_named_for_what_they_are(tmp_path: Path, content: bytes, message: str) -> None:
    (tmp_path / "a.jpg").write_bytes(content)
    assert not is_picture(tmp_path / "a.jpg")
    with pytest.raises(GofishError, match=f"{message}.* use a JPEG, PNG, HEIC"):
        load_picture(tmp_path / "a.jpg")


def test_a_real_heic_photo(reader: CardReader, faults: Path, tmp_path: Path) -> None:
    assert complete_ranks(reader.read(load_picture(faults / "phone-photo.heic"))) == ["K"]
    (tmp_path / "cut.heic").write_bytes((faults / "phone-photo.heic").read_bytes()[:50_000])
    with pytest.raises(GofishError, match="damaged or cut short"):
        load_picture(tmp_path / "cut.heic")


@pytest.mark.parametrize("name", ["absent.jpg", "."])
def test_a_missing_file_or_a_folder_gets_a_plain_message(tmp_path: Path, name: str) -> None:
    with pytest.raises(GofishError, match="can't be read"):
        load_picture(tmp_path / name)


def test_a_saved_picture_comes_back_the_same(tmp_path: Path) -> None:
    picture = TableVideo((64, 48)).frame(0)
    save_picture(picture, tmp_path / "tisch-ü.png")
    assert np.array_equal(load_picture(tmp_path / "tisch-ü.png"), picture)


@pytest.mark.parametrize(("name", "message"), [("out.txt", "which format"), ("absent/out.png", "can't be written")])
def test_saving_somewhere_impossible_says_why(tmp_path: Path, name: str, message: str) -> None:
    with pytest.raises(GofishError, match=message):
        save_picture(TableVideo((64, 48)).frame(0), tmp_path / name)
