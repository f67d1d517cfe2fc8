"""The site's own words for the package's sentences that speak of Python or of a notebook."""

from docs.website.package import N_

# A wording may leave out blanks, but add none.
IN_THE_WORKING = {
    (
        "A whole solution is limited to {most_rows} rows and {most_entries} tests × attributes; "
        "this has {n_rows:,} and {n_entries:,}. Work one node: tree.worked(at=()) for the root, or "
        "tree.worked(at=branch). For one attribute there, add attribute=name."
    ): N_(
        "A whole solution is limited to {most_rows} rows and {most_entries} tests × attributes; "
        "this has {n_rows:,} and {n_entries:,}."
    ),
    "So nothing is left to average. settings=TEXTBOOK has no such rule.": N_(
        "So nothing is left to average. “A textbook's C4.5” has no such rule."
    ),
    "{winner} won, but the test was pruned. tree.explain_pruning() gives the estimates.": N_(
        "{winner} won, but the test was pruned."
    ),
}

# For the solver's page and lesson 13's boxes.
IN_THE_BROWSER = IN_THE_WORKING | {
    # Reading a table
    "decimal={decimal!r}: it must be '.' or ','.": N_(
        "The “Decimal mark” under “Was the table misread?” must be a point or a comma."
    ),
    "separator={separator!r} must be one character.": N_(
        "the “Separator” under “Was the table misread?” must be one character."
    ),
    "header={header!r} must be False, or the number, from 1, of a line with text.": N_(
        "the “Header line” under “Was the table misread?” must be 0, or the number of a line with "
        "text."
    ),
    "names= must list {n} different names, one for each column.": N_(
        "the “Column names” under “Was the table misread?” must be {n} different names, one for "
        "each column."
    ),
    "it names two columns {name!r}. Rename one or, if it has no header, pass header=False.": N_(
        "it names two columns {name!r}. Rename one or, if it has no header, put 0 as the “Header "
        "line” under “Was the table misread?”"
    ),
    (
        "it has only one column, and a tree needs a class and an attribute. If it has more, pass "
        "separator= with the character that divides them."
    ): N_(
        "it has only one column, and a tree needs a class and an attribute. If it has more, give "
        "the “Separator” under “Was the table misread?”"
    ),
    (
        "it seems to be on its side, with {name!r} heading a line instead of a column. Turn it, so "
        "that each example is a line. If it is the right way up, pass header={line}, or "
        "header=False if it has no header."
    ): N_("it seems to be on its side, with {name!r} heading a line instead of a column."),
    (
        "Line {line} looks like data, so the columns are numbered. Name them with names=[...] or, "
        "if that line is the header, pass header={line}."
    ): N_(
        "Line {line} looks like data, so the columns are numbered. Add a line of names above it "
        "or, if it is the header, put {line} as the “Header line” under “Was the table misread?”"
    ),
    (
        "Took line {line} as the header. If it is not, pass header= with the right line's number, "
        "or header=False if there is none."
    ): N_(
        "Took line {line} as the header. If it is not, give the right “Header line” under “Was the "
        "table misread?”"
    ),
    "If it means unknown, pass unknown={words}.": N_(
        "If it means a missing value, add it to “Missing values” under “Was the table misread?”"
    ),
    "read as unknown. If it is not, pass unknown={words}.": N_(
        "read as a missing value. If it is not, add ? to “Missing values” under “Was the table "
        "misread?” Then only what is listed there is missing."
    ),
    "which its declaration does not allow. Correct it, or list it in unknown=.": N_(
        "which its declaration does not allow. Correct it, or add it to “Missing values” under "
        "“Was the table misread?”"
    ),
    (
        "where the mark could be a decimal or a thousands separator. Pass decimal='.' or "
        "decimal=','."
    ): N_(
        "where the mark could be a decimal or a thousands separator. Choose the decimal mark below."
    ),
    "read as {number}. If it is not, pass decimal=.": N_(
        "read as {number}. If it is not, give the “Decimal mark” under “Was the table misread?”"
    ),
    "read as {usual!r}. To keep such spellings apart, pass keep_case=True.": N_(
        "read as {usual!r}. To keep such spellings apart, tick “Keep capitals” under “Was the "
        "table misread?”"
    ),
    # Growing a tree
    (
        "The target {target!r} holds numbers that are not whole. C4.5 is a classifier, and "
        "predicts no quantity. Group them into classes with pd.qcut(table[{target!r}], 3) or, if "
        "each is a class, write table[{target!r}].astype('category')."
    ): N_(
        "The class, {target}, holds numbers that are not whole. These trees predict a class, and "
        "no quantity. Choose another column as the class, or write a word such as low or high in "
        "place of each number."
    ),
    (
        "The target {target!r} has {n:,} different values, where the limit is {limit}. C4.5 is a "
        "classifier: choose a column of classes, or group numbers into classes with "
        "pd.qcut(table[{target!r}], 3)."
    ): N_(
        "The class, {target}, has {n:,} different values, where the limit is {limit}. Choose "
        "another column as the class."
    ),
    (
        "Column {name!r} holds infinity. Correct it, or make it unknown with "
        "table.replace([float('inf'), -float('inf')], float('nan'))."
    ): N_("Column {name!r} holds a number that is too large. Correct it, or write ? there."),
    (
        "Column {name!r} would have {n:,} branches; the limit is {limit:,}. If it is an ID, drop "
        "it: table = table.drop(columns={name!r}). If it is a measurement, store it as numbers and "
        "use settings with thresholds, such as c45.C45."
    ): N_(
        "Column {name!r} would have {n:,} branches; the limit is {limit:,}. If it is an ID, mark "
        "it as left out. If it is a measurement, mark it as numbers, and choose rules in step 2 "
        "that cut numbers."
    ),
    (
        "The tree has grown past the limit of {depth} levels or {size:,} nodes: it is memorising "
        "single rows. Drop any ID column, or stop it earlier with a larger min_cases or a "
        "max_depth, as in settings=c45.TEXTBOOK.replace(max_depth=20)."
    ): N_(
        "The tree has grown past the limit of {depth} levels or {size:,} nodes. Mark any ID as "
        "left out, use fewer rows, or choose “C4.5 Release 8” in step 2."
    ),
    # A given tree, and validation rows
    (
        "That needs counts, and this tree was given with none. Write them at its leaves, as in "
        "Yes (5/1), or give its table."
    ): N_(
        "This tree has no counts, which are needed to find its errors or to prune it. Write them "
        "at its leaves, as in Yes (5/1), or paste its rows as the table."
    ),
    (
        "The tree has a branch for none of the validation rows' values of {name!r}, such as "
        "{value!r}. Write them as the training rows do or, if all are really new, make them "
        "unknown: validation[{name!r}] = None."
    ): N_(
        "The tree has a branch for none of the validation rows' values of {name!r}, such as "
        "{value!r}. Write them as the tree does or, if all are really new, write ? for each."
    ),
    (
        "Validation row {row} has no {name!r}, so no answer for it is right or wrong. Fill it in, "
        "or leave such rows out: validation.dropna(subset={name!r})."
    ): N_(
        "Validation row {row} has no {name!r}, so no answer for it is right or wrong. Fill it in, "
        "or delete the row."
    ),
    "The test of {winner} was pruned on the validation rows. tree.explain_pruning() says why.": N_(
        "The test of {winner} was pruned on the validation rows."
    ),
    # Comparing
    "{change} ({setting})": "{change}",
    "These presets give it too: {names}.": N_("These rules in step 2 give it too: {names}."),
    "TEXTBOOK": N_("A textbook's C4.5"),
    "C45": N_("C4.5 Release 8"),
    "It is as deep as max_depth={depth} allows.": N_(
        "It is as deep as the limit of {depth} allows."
    ),
    "It was then as deep as max_depth={depth} allows.": N_(
        "It was then as deep as the limit of {depth} allows."
    ),
    # Lesson 13
    "Not answered yet. Replace the three dots, then run the cell again.": N_(
        "Not answered yet. Replace the three dots with your code, and check again."
    ),
    "Pass the function itself, without calling it.": N_(
        "That name must be a function. Define it with def."
    ),
}

# For the lessons' exercises. The rest of a lesson stands beside its code, and may speak of it.
IN_EXERCISES = {
    "Count the days that it covers and its errors, then use c45.estimated_errors.": N_(
        "Count the days that it covers and its errors, then use lesson 8's formula for the upper "
        "limit."
    ),
    "Select those rows, then try value_counts() on species.": N_(
        "The baseline always says the commonest species. What share of these birds is of another?"
    ),
}

# For a teacher's own slides and papers.
IN_A_LECTURE = IN_THE_WORKING | {
    "Each number has a branch here. For C4.5's cut, give threshold=.": N_(
        "Each number has a branch here."
    ),
}
