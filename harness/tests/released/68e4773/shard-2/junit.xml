<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="framegate" tests="4" failures="1" errors="0">
  <testsuite name="ui" tests="4" failures="1" errors="0" skipped="0" time="0">
    <testcase classname="ui.reference" name="café 1" time="0"/>
    <testcase classname="ui.soft" name="café 1" time="0"/>
    <testcase classname="ui.reference" name="slide" time="0">
      <failure type="fail" message="64 pixels differ">64 pixels differ
first bad frame 1, worst frame 1 (from 0); pixels fail in 1 of 3
hint: the frame is shifted by (4, 0) px
gate: exact
to accept: framegate update ui/slide</failure>
    </testcase>
    <testcase classname="ui.soft" name="slide" time="0"/>
  </testsuite>
</testsuites>
