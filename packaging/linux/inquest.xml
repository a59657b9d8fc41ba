<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-dmp">
    <comment>Minidump</comment>
    <magic priority="60"><match type="string" offset="0" value="MDMP"/></magic>
    <glob pattern="*.dmp"/>
  </mime-type>
  <mime-type type="application/x-apple-ips">
    <comment>Apple crash report</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.ips"/>
  </mime-type>
  <mime-type type="application/x-inquest-case">
    <comment>Inquest case</comment>
    <sub-class-of type="application/zip"/>
    <icon name="inquest"/>
    <glob pattern="*.inquest"/>
  </mime-type>
</mime-info>
