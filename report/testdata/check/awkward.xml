<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="kubelore 1.33-1.34" tests="4" failures="1" errors="0" skipped="2">
  <testsuite name="a b,c:d/&lt;é&gt;&amp;`|%0A.yaml" tests="2" failures="1" errors="0" skipped="0">
    <testcase name="Pod ]]&gt; &lt;img src=x&gt; `@team` [a](b) \x1b[2J\n::error::forged" classname="a b,c:d/&lt;é&gt;&amp;`|%0A.yaml">
      <failure message="]]&gt; &lt;img src=x&gt; `@team` [a](b) \x1b[2J\n::error::forged is not a field" type="unknown-field">a b,c:d/&lt;é&gt;&amp;`|%0A.yaml:3:2: error: ]]&gt; &lt;img src=x&gt; `@team` [a](b) \x1b[2J\n::error::forged is not a field. Remove ]]&gt; &lt;img src=x&gt; `@team` [a](b) \x1b[2J\n::error::forged. In Pod ]]&gt; &lt;img src=x&gt; `@team` [a](b) \x1b[2J\n::error::forged. Rendered from ]]&gt; &lt;img src=x&gt; `@team` [a](b) \x1b[2J\n::error::forged [unknown-field]&#xA;a b,c:d/&lt;é&gt;&amp;`|%0A.yaml:3:2: error: ]]&gt; &lt;img src=x&gt; `@team` [a](b) \x1b[2J\n::error::forged is not a field. Remove ]]&gt; &lt;img src=x&gt; `@team` [a](b) \x1b[2J\n::error::forged. In Pod ]]&gt; &lt;img src=x&gt; `@team` [a](b) \x1b[2J\n::error::forged. Rendered from ]]&gt; &lt;img src=x&gt; `@team` [a](b) \x1b[2J\n::error::forged [unknown-field]&#xA;</failure>
    </testcase>
    <testcase name="Job" classname="a b,c:d/&lt;é&gt;&amp;`|%0A.yaml">
      <system-out>a b,c:d/&lt;é&gt;&amp;`|%0A.yaml:9:1: warning: it is old (affects 1.34). In Job [api-deprecated]&#xA;</system-out>
    </testcase>
  </testsuite>
  <testsuite name="w.yaml" tests="1" failures="0" errors="0" skipped="1">
    <testcase name="Widget w" classname="w.yaml">
      <skipped message="not checked"></skipped>
    </testcase>
  </testsuite>
  <testsuite name="vendor" tests="1" failures="0" errors="0" skipped="1">
    <testcase name="vendor:1" classname="vendor">
      <skipped message="excluded"></skipped>
    </testcase>
  </testsuite>
</testsuites>
