# reportgen with the Pango library, on any system. In this folder: conda env create -f environment.yml
name: reportgen
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pango
  - pip
  - pip:
      - .
