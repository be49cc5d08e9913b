import sys

from driver import need_tool_for


def test_languages_can_be_changed_and_added(sums):
    need_tool_for("a.c")
    config = f"""languages:
      python: {{time_multiplier: 3, tool: {sys.executable}}}
      c: {{build: "gcc -DPLUS=+ -o {{executable}} {{sources}}"}}
      awk: {{suffixes: [.awk], run: "awk -f {{entry}}"}}"""
    main = '#include <stdio.h>\nint main(){int a,b;scanf("%d%d",&a,&b);printf("%d",a PLUS b);}'
    sums.write({"judge.yaml": config, "a.awk": "{print $1 + $2}", "a.c": main})
    results = sums.json("grade", "cases", "right.py", "a.awk", "a.c", "--time-limit=1", status=0)["results"]
    assert [result["limits"]["time_s"] for result in results] == [3, 1, 1]
