// Where do the retains and copies come from? apus stats --by=line examples/undo_history.swift

final class Shape {
    let area: Int
    init(area: Int) { self.area = area }
}

struct Drawing {
    private(set) var shapes: [Shape] = []
    private var snapshots: [[Shape]] = []

    mutating func add(_ shape: Shape) {
        snapshots.append(shapes)
        shapes.append(shape)  // The snapshot shares the array, so this copies it.
    }

    mutating func undo() {
        shapes = snapshots.popLast() ?? []
    }
}

var drawing = Drawing()
for area in 1...1_000 {
    drawing.add(Shape(area: area))
}
drawing.undo()
print(drawing.shapes.reduce(0) { $0 + $1.area })
