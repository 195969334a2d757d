<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-inquest-case">
    <comment>Inquest case</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <glob pattern="*.inquest"/>
    <magic priority="70">
      <match type="string" offset="0" value="SQLite format 3">
        <!-- The database's application_id. -->
        <match type="string" offset="68" value="INQS"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
