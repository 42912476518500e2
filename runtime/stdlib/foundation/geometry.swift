// geometry.swift: points, sizes and rectangles.
// Loaded for: CGFloat CGPoint CGSize CGRect

typealias CGFloat = Double

struct CGPoint: Hashable {
    var x: Double = 0.0
    var y: Double = 0.0

    static var zero: CGPoint { return CGPoint() }
}

struct CGSize: Hashable {
    var width: Double = 0.0
    var height: Double = 0.0

    static var zero: CGSize { return CGSize() }
}

struct CGRect: Hashable, CustomStringConvertible {
    var origin: CGPoint = CGPoint()
    var size: CGSize = CGSize()

    static var zero: CGRect { return CGRect() }
    var description: String { return "CGRect(origin: Foundation.\(origin), size: Foundation.\(size))" }
    var width: Double { return abs(size.width) }
    var height: Double { return abs(size.height) }
    var minX: Double { return origin.x + min(size.width, 0.0) }
    var minY: Double { return origin.y + min(size.height, 0.0) }
    var midX: Double { return origin.x + size.width / 2.0 }
    var midY: Double { return origin.y + size.height / 2.0 }
    var maxX: Double { return origin.x + max(size.width, 0.0) }
    var maxY: Double { return origin.y + max(size.height, 0.0) }

    func contains(_ point: CGPoint) -> Bool { return (minX..<maxX).contains(point.x) && (minY..<maxY).contains(point.y) }

    func contains(_ other: CGRect) -> Bool { return union(other) == union(self) }
    func offsetBy(dx: Double, dy: Double) -> CGRect { return CGRect(x: minX + dx, y: minY + dy, width: width, height: height) }

    func insetBy(dx: Double, dy: Double) -> CGRect {
        return CGRect(x: minX + dx, y: minY + dy, width: width - 2.0 * dx, height: height - 2.0 * dy)
    }

    func union(_ other: CGRect) -> CGRect {
        let (x, y): (Double, Double) = (min(minX, other.minX), min(minY, other.minY))
        return CGRect(x: x, y: y, width: max(maxX, other.maxX) - x, height: max(maxY, other.maxY) - y)
    }

    func intersects(_ other: CGRect) -> Bool {
        return (minX..<maxX).overlaps(other.minX..<other.maxX) && (minY..<maxY).overlaps(other.minY..<other.maxY)
    }
}

extension CGPoint {
    @_disfavoredOverload init(x: Int, y: Int) { self.init(x: Double(x), y: Double(y)) }
}

extension CGSize {
    @_disfavoredOverload init(width: Int, height: Int) { self.init(width: Double(width), height: Double(height)) }
}

extension CGRect {
    init(x: Double, y: Double, width: Double, height: Double) {
        self.init(origin: CGPoint(x: x, y: y), size: CGSize(width: width, height: height))
    }

    @_disfavoredOverload init(x: Int, y: Int, width: Int, height: Int) {
        self.init(origin: CGPoint(x: x, y: y), size: CGSize(width: width, height: height))
    }
}
