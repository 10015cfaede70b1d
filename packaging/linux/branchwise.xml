<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-branchwise">
    <comment>Branchwise project</comment>
    <icon name="branchwise"/>
    <glob pattern="*.branchwise"/>
  </mime-type>
</mime-info>
