/* report_page.S: embeds the template of `apus report`. */
    .section .rodata
    .global REPORT_PAGE
REPORT_PAGE:
    .incbin "cli/report.html"
    .byte 0

    .section .note.GNU-stack, "", %progbits
