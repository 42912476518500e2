// The leak report names the objects of a cycle.
final class Button { var action: () -> Void = {}; var clicks = 0 }
@inline(never) func wire() -> Button {
    let button = Button() // leak: Button
    button.action = { button.clicks += 1 }
    return button
}
wire().action()
print("done")
