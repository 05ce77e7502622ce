"""A script's pages as one PDF. Each picture goes in as it is stored, so nothing is lost and little time is spent."""

import io
from pathlib import Path

from tutor.course.scripts.assembling import ScannedScript
from tutor.course.scripts.pictures import stored_picture
from tutor.course.sets.copies import POINTS_IN_A_MM


def script_pdf(folder: Path, script: ScannedScript) -> bytes:
    from PIL import Image
    from pydyf import PDF, Array, Dictionary, Stream  # type: ignore[import-untyped]

    pdf, longer = PDF(), max(script.layout.width, script.layout.height) * POINTS_IN_A_MM
    for page in script.in_order:
        data = stored_picture(folder, page.key).read_bytes()
        with Image.open(io.BytesIO(data)) as picture:
            (across, down), colours = picture.size, "/DeviceGray" if picture.mode == "L" else "/DeviceRGB"
        width, height = (round(side * longer / max(across, down), 2) for side in (across, down))
        about = {"Type": "/XObject", "Subtype": "/Image", "Width": across, "Height": down, "BitsPerComponent": 8}
        pdf.add_object(image := Stream([data], about | {"ColorSpace": colours, "Filter": "/DCTDecode"}))
        pdf.add_object(content := Stream([f"{width} 0 0 {height} 0 0 cm /Scan Do"]))
        resources = Dictionary({"XObject": Dictionary({"Scan": image.reference})})
        shown = {"MediaBox": Array([0, 0, width, height]), "Rotate": 90 * page.turns, "Contents": content.reference}
        pdf.add_page(Dictionary({"Type": "/Page", "Parent": pdf.pages.reference, "Resources": resources, **shown}))
    pdf.write(stream := io.BytesIO())
    return stream.getvalue()
