<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="framegate" tests="3" failures="2" errors="0">
  <testsuite name="ui" tests="3" failures="2" errors="0" skipped="0" time="0">
    <testcase classname="ui.reference" name="added" time="0">
      <failure type="new" message="there is no golden yet">there is no golden yet
gate: exact
to accept: framegate update ui/added</failure>
    </testcase>
    <testcase classname="ui.reference" name="menu/home" time="0">
      <failure type="fail" message="80 pixels differ">80 pixels differ
gate: exact, round glass
to accept: framegate update ui/menu/home</failure>
    </testcase>
    <testcase classname="ui.soft" name="menu/home" time="0"/>
  </testsuite>
</testsuites>
