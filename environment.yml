channels:
  - conda-forge
dependencies:
  - libhwy=1.4.0
  - catch2=3.16.0
  - benchmark=1.9.5
  - libboost-headers=1.91.0
