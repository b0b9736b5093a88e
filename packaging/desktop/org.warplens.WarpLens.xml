<?xml version="1.0" encoding="UTF-8"?>
<!-- The formats that desktops may not know. Extensions that other kinds of file share are left alone. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-warplens-project">
    <comment>WarpLens project</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.warplens.WarpLens"/>
    <glob pattern="*.warplens"/>
  </mime-type>
  <mime-type type="application/vnd.apache.parquet">
    <comment>Parquet table</comment>
    <glob pattern="*.parquet"/>
    <glob pattern="*.pq"/>
    <glob pattern="*.parq"/>
  </mime-type>
  <mime-type type="application/vnd.apache.arrow.file">
    <comment>Arrow table</comment>
    <glob pattern="*.arrow"/>
    <glob pattern="*.feather"/>
  </mime-type>
  <mime-type type="application/vnd.apache.arrow.stream">
    <comment>Arrow stream</comment>
    <glob pattern="*.arrows"/>
  </mime-type>
  <mime-type type="application/x-npy">
    <comment>NumPy array</comment>
    <glob pattern="*.npy"/>
  </mime-type>
  <mime-type type="application/x-nrrd">
    <comment>NRRD volume</comment>
    <glob pattern="*.nrrd"/>
    <glob pattern="*.nhdr"/>
  </mime-type>
  <mime-type type="application/x-nifti">
    <comment>NIfTI volume</comment>
    <glob pattern="*.nii"/>
    <glob pattern="*.nii.gz"/>
  </mime-type>
  <mime-type type="application/x-metaimage">
    <comment>MetaImage volume</comment>
    <glob pattern="*.mha"/>
    <glob pattern="*.mhd"/>
  </mime-type>
  <mime-type type="application/x-mrc">
    <comment>MRC volume</comment>
    <glob pattern="*.mrc"/>
    <glob pattern="*.mrcs"/>
    <glob pattern="*.mrc.gz"/>
    <glob pattern="*.ccp4"/>
  </mime-type>
  <mime-type type="application/x-vtk-image">
    <comment>VTK image</comment>
    <glob pattern="*.vti"/>
  </mime-type>
</mime-info>
