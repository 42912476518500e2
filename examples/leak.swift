// A closure that captures its owner keeps it alive: apus --check-leaks examples/leak.swift

final class Button {
    var clicks = 0
    var onClick: () -> Void = {}

    init() {
        onClick = { self.clicks += 1 }  // Writing [unowned self] breaks the cycle.
    }
}

func clickTwice() -> Int {
    let button = Button()
    button.onClick()
    button.onClick()
    return button.clicks
}

print(clickTwice())
