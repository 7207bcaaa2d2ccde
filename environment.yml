# conda env create -f environment.yml && conda activate curso-svd
name: curso-svd
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - make
  - numpy=2.4
  - scipy=1.17
  - matplotlib-base
  - scikit-learn
  - sympy
  - jupyterlab
  - ipywidgets
  - pip:
      # The course itself, the rest of its dependencies, and JupyterLab's Spanish language pack.
      - --editable .[dev]
