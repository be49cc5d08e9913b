import pytest
from driver import need_tool_for, said_of

SUM = "Console.WriteLine(Console.ReadLine().Split().Select(int.Parse).Sum());"


def program(body, members=""):
    usings = "using System; using System.Linq; using System.Collections.Generic;"
    return f"{usings}\nclass Program {{ {members}\nstatic void Main() {{ {body} }} }}"


@pytest.fixture(autouse=True)
def mono():
    need_tool_for("a.cs")


BODIES = {
    "right": (SUM, "AC"),
    "big_integers": ("if (System.Numerics.BigInteger.Pow(2, 100) > 0) " + SUM, "AC"),
    "deep": ("if (Depth(500000) > 0) " + SUM, "AC"),
    "garbage": ("for (int i = 0; i < 300; i++) GC.KeepAlive(new byte[1 << 20]); " + SUM, "AC"),
    "wrong": ("Console.WriteLine(42);", "WA"),
    "broken": ("int x = 'a'", "CE"),
    "throws": ("string none = null; Console.WriteLine(none.Length);", "RE"),
    "reads_the_answer": ('Console.Write(System.IO.File.ReadAllText("ANSWER"));', "RE"),
    "hoards": ("var all = new List<int[]>(); for (;;) all.Add(Enumerable.Range(0, 1 << 16).ToArray());", "MLE"),
    "spins": ("for (;;) {}", "TLE"),
}


def test_verdicts(sums):
    depth = "static int Depth(int n) { return n == 0 ? 0 : 1 + Depth(n - 1); }"
    for name, (body, _) in BODIES.items():
        sums.write({f"class/{name}.cs": program(body.replace("ANSWER", str(sums / "cases/1.out")), depth)})
    verdicts = sums.verdicts("cases", "class", "--time-limit=1", "--memory-limit=128")
    assert verdicts == {f"{name}.cs": verdict for name, (_, verdict) in BODIES.items()}


def test_a_project_as_visual_studio_saves_it(sums):
    sums.write(
        {
            "ann/Program.cs": "\ufeff// Añadir\r\n" + program("Adder.Run();"),
            "ann/Adder.cs": f"using System; using System.Linq; class Adder {{ public static void Run() {{ {SUM} }} }}",
            "ann/obj/Debug/net8.0/Sum.GlobalUsings.g.cs": "global using global::System;",
            "ann/Sum.csproj": "<Project />",
        }
    )
    result = sums.grade("cases", "ann")
    assert result["verdict"] == "AC", said_of(result)
