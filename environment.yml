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
  - matplotlib-base=3.11
  - pandas
  - scikit-learn=1.9
  - sympy=1.14
  - jupyterlab>=4.6
  - notebook  # nbgrader needs it, and from pip it would bring another JupyterLab
  - ipywidgets=8.1
  - pip:
      # The course itself, the rest of its dependencies, and JupyterLab's Spanish language pack.
      - --editable .[dev]
