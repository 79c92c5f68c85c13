"""The colours of groups, the largest group's first."""

PALETTE = (
    "#2f6db5", "#e07b28", "#2b9a76", "#c8444d", "#8460b8", "#c9a21b",
    "#2ba6c4", "#d86ba8", "#7a9a2c", "#96613d", "#b03a8c", "#e8917a",
)  # fmt: skip
OTHERS = "#a9adb3"
