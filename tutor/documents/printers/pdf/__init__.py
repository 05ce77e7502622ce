"""A document as PDF.

WeasyPrint sets the prose and makes the pages. It spends about a millisecond on each box, so mathematics, tables and
figures are set here, and each reaches it as one picture whose text is still text.
"""

from tutor.documents.printers.pdf.internals import Place
from tutor.documents.printers.pdf.pictures import PlacedGap
from tutor.documents.printers.pdf.printing import PrintedPdf, printed, to_pdf

__all__ = ["Place", "PlacedGap", "PrintedPdf", "printed", "to_pdf"]
