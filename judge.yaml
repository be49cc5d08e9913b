problems:
  wine:
    time_limit: 1s
    memory_limit: 192MiB
    reference: solutions/wine/bidirectional.py
    library: [solutions/common/wine]
    private_library: [solutions/common/wine-exact]
    validator: cases/wine/validate.py
    shrinker: generators/wine/shrink.py
    draw:
      html: cases/wine/draw.py wine html
      text: cases/wine/draw.py wine text
    generate:
      random: {run: "generators/wine/puzzles.py random --containers 3 --capacity 30 --seed {seed}", count: 1}
      solvable: {run: "generators/wine/puzzles.py solvable --depth 6 --capacity 20 --seed {seed}", count: 4}
      spilling: {run: "generators/wine/puzzles.py spilling --depth 5 --seed {seed}", count: 4}
      any-order: {run: "generators/wine/puzzles.py any-order --containers 4 --capacity 8 --depth 3 --seed {seed}", count: 6}
      unsolvable: {run: "generators/wine/puzzles.py unsolvable --seed {seed}", count: 1}
      many-ways: {run: "generators/wine/puzzles.py many-ways --containers 5 --capacity 300 --seed {seed}", count: 1, stress: false}
      large: {run: "generators/wine/puzzles.py large --containers 4 --capacity 120 --seed {seed}", count: 1, stress: false}
    expect:
      dictionary.py: [TLE, MLE]
      whole_paths.py: [TLE, MLE]
      unpruned.py: [TLE, MLE]
      skips_sorted.py: WA
  wine-plan:
    time_limit: 1s
    memory_limit: 192MiB
    reference: solutions/wine-plan/bidirectional.py
    library: [solutions/common/wine]
    private_library: [solutions/common/wine-exact]
    validator: cases/wine/validate.py
    checker: {run: cases/wine-plan/check.py, protocol: icpc}
    shrinker: generators/wine/shrink.py
    draw:
      html: cases/wine/draw.py wine-plan html
      text: cases/wine/draw.py wine-plan text
    generate:
      random: {run: "generators/wine/puzzles.py random --containers 4 --capacity 12 --seed {seed}", count: 4}
      solvable: {run: "generators/wine/puzzles.py solvable --depth 12 --capacity 30 --seed {seed}", count: 4}
      spilling: {run: "generators/wine/puzzles.py spilling --depth 8 --seed {seed}", count: 4}
      any-order: {run: "generators/wine/puzzles.py any-order --containers 4 --capacity 8 --depth 4 --seed {seed}", count: 4}
      unsolvable: {run: "generators/wine/puzzles.py unsolvable --seed {seed}", count: 3}
      many-ways: {run: "generators/wine/puzzles.py many-ways --containers 5 --capacity 300 --seed {seed}", count: 1, stress: false}
      large: {run: "generators/wine/puzzles.py large --containers 4 --capacity 120 --seed {seed}", count: 2, stress: false}
    expect:
      parents.py: [TLE, MLE]
      depth_first.py: WA
  wine-hardest:
    time_limit: 1s
    memory_limit: 192MiB
    reference: solutions/wine-hardest/arrays.py
    library: [solutions/common/wine]
    private_library: [solutions/common/wine-exact]
    validator: cases/wine/validate.py --hardest
    shrinker: generators/wine/shrink.py --hardest
    draw:
      html: cases/wine/draw.py wine-hardest html
      text: cases/wine/draw.py wine-hardest text
    generate:
      two: {run: "generators/wine-hardest/capacities.py --containers 2 --most 60 --seed {seed}", count: 2}
      three: {run: "generators/wine-hardest/capacities.py --containers 3 --most 12 --seed {seed}", count: 6}
      four: {run: "generators/wine-hardest/capacities.py --containers 4 --most 12 --seed {seed}", count: 3, stress: false}
      large: {run: "generators/wine-hardest/capacities.py --containers 5 --least 7 --most 12 --seed {seed}", count: 1, stress: false}
    expect:
      dictionary.py: TLE
      never_spills.py: WA
