<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.warplens.WarpLens</id>
  <name>WarpLens</name>
  <summary>@PROJECT_DESCRIPTION@</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Clean, group, chart and cluster a table, or segment and measure a 3D scan, without writing code. The results
      follow the mouse, and are computed from every row and voxel. Export the results, figures and a
      report, or save the work as a project and replay it on other files.
    </p>
    <p>WarpLens computes on an NVIDIA GPU, or without one on the CPU.</p>
  </description>
  <launchable type="desktop-id">org.warplens.WarpLens.desktop</launchable>
  <provides>
    <binary>warplens</binary>
    <binary>warplens-cli</binary>
    <mediatype>application/x-warplens-project</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="@PROJECT_VERSION@" date="2027-01-01"/>
    <release version="0.1.0" date="2026-12-29"/>
  </releases>
</component>
