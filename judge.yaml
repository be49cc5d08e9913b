problems:
  fruit:
    time_limit: 1s
    memory_limit: 256MiB
    reference: solutions/fruit/branch_and_bound.py
    library: [solutions/common/fruit]
    private_library: [solutions/common/fruit-exact]
    validator: cases/fruit/validate.py 36
    reader: cases/fruit/read.py
    shrinker: generators/fruit/shrink.py
    draw:
      text: cases/fruit/draw.py --format text
      svg: cases/fruit/draw.py --format svg
    generate:
      small: {run: "generators/fruit/generate.py crowded --n 8 --seed {seed}", count: 8}
      uniform: {run: "generators/fruit/generate.py uniform --n 36 --seed {seed}", count: 6}
      crowded: {run: "generators/fruit/generate.py crowded --n 36 --seed {seed}", count: 8}
      edges: {run: "generators/fruit/generate.py edges --n 12 --seed {seed}", count: 2}
      line: {run: "generators/fruit/generate.py line --n 36 --seed {seed}", count: 3}
      apart: {run: "generators/fruit/generate.py apart --n 36 --seed {seed}", count: 1}
      trap: {run: "generators/fruit/generate.py trap --n 30 --seed {seed}", count: 2}
      triangle: {run: "generators/fruit/generate.py triangle --n 36 --seed {seed}", count: 2}
    expect:
      greedy.py: WA
      greedy_open_list.py: WA
      breadth_first.py: [MLE, TLE]
      a_star.py: AC
      integer_program.py: AC

  fruit-plan:
    time_limit: 1s
    memory_limit: 256MiB
    reference: solutions/fruit-plan/exact.py
    library: [solutions/common/fruit]
    private_library: [solutions/common/fruit-exact]
    validator: cases/fruit/validate.py 2000
    checker: {run: cases/fruit-plan/check.py, protocol: icpc}
    reader: cases/fruit/read.py
    shrinker: generators/fruit/shrink.py
    draw:
      text: cases/fruit/draw.py --plans --format text
      svg: cases/fruit/draw.py --plans --format svg
    generate:
      n5: {run: "generators/fruit/generate.py uniform --n 5 --seed {seed}", count: 2}
      n10: {run: "generators/fruit/generate.py uniform --n 10 --seed {seed}", count: 2}
      n20: {run: "generators/fruit/generate.py uniform --n 20 --seed {seed}", count: 2}
      n50: {run: "generators/fruit/generate.py uniform --n 50 --seed {seed}", count: 2}
      n100: {run: "generators/fruit/generate.py uniform --n 100 --seed {seed}", count: 2}
      n1000: {run: "generators/fruit/generate.py uniform --n 1000 --seed {seed}", count: 1}
      n1500: {run: "generators/fruit/generate.py uniform --n 1500 --seed {seed}", count: 1}
      crowded: {run: "generators/fruit/generate.py crowded --n 120 --seed {seed}", count: 1}
      edges: {run: "generators/fruit/generate.py edges --n 60 --seed {seed}", count: 1}
      line: {run: "generators/fruit/generate.py line --n 40 --seed {seed}", count: 1}
      apart: {run: "generators/fruit/generate.py apart --n 36 --seed {seed}", count: 1}
      trap: {run: "generators/fruit/generate.py trap --n 400 --seed {seed}", count: 1}
      triangle: {run: "generators/fruit/generate.py triangle --n 390 --seed {seed}", count: 1, stress: false}
      full: {run: generators/fruit-plan/full_board.py}
    expect:
      greedy.py: AC # every plan is valid, but some score less than 1
      greedy_open_list.py: AC
      breadth_first.py: [MLE, TLE]
      a_star.py: [TLE, MLE]
      branch_and_bound.py: TLE
      integer_program.py: TLE
      lagrangian.cpp: AC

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
      # Around the size at which the reference turns to numpy.
      medium-spilling: {run: "generators/wine/puzzles.py spilling --containers 3 --capacity 80 --depth 5 --seed {seed}", count: 2}
      medium-any-order: {run: "generators/wine/puzzles.py any-order --containers 4 --capacity 60 --depth 4 --seed {seed}", count: 2}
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
      # Around the size at which the reference turns to numpy.
      medium-spilling: {run: "generators/wine/puzzles.py spilling --containers 3 --capacity 80 --depth 5 --seed {seed}", count: 2}
      medium-any-order: {run: "generators/wine/puzzles.py any-order --containers 4 --capacity 60 --depth 4 --seed {seed}", count: 2}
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
