# Installs kmeans-tutor, with Python and Pango, on Windows, macOS or Linux. See docs/install.md.
name: kmeans-tutor
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - pip
  # WeasyPrint loads Pango, GLib and HarfBuzz by name.
  - pango
  - glib
  - harfbuzz
  # For the mathematical signs that Times New Roman lacks.
  - font-ttf-dejavu
  - pip:
      - --constraint constraints.txt
      - .
