// Signed distance fields composed from closures, rendered by ray marching.

struct Vector {
    var x: Double, y: Double, z: Double

    var length: Double { (x * x + y * y + z * z).squareRoot() }
    static func + (a: Vector, b: Vector) -> Vector { Vector(x: a.x + b.x, y: a.y + b.y, z: a.z + b.z) }
    static func - (a: Vector, b: Vector) -> Vector { Vector(x: a.x - b.x, y: a.y - b.y, z: a.z - b.z) }
    static func * (a: Vector, k: Double) -> Vector { Vector(x: a.x * k, y: a.y * k, z: a.z * k) }
}

typealias Field = (Vector) -> Double

func sphere(_ radius: Double) -> Field { { $0.length - radius } }
func ground(_ height: Double) -> Field { { $0.y - height } }
func slab(_ half: Vector) -> Field { { max(abs($0.x) - half.x, abs($0.y) - half.y, abs($0.z) - half.z) } }
func moved(_ field: @escaping Field, by offset: Vector) -> Field { { field($0 - offset) } }
func union(_ a: @escaping Field, _ b: @escaping Field) -> Field { { min(a($0), b($0)) } }
func carved(_ a: @escaping Field, by b: @escaping Field) -> Field { { max(a($0), -b($0)) } }

func march(_ scene: Field, from origin: Vector, along direction: Vector) -> Int {
    var travelled = 0.0
    for step in 0..<48 {
        let distance = scene(origin + direction * travelled)
        if distance < 0.001 || travelled > 30 { return step }
        travelled += distance
    }
    return 48
}

func render(frame: Int) -> Int {
    let swing = Double(frame % 20) / 10 - 1
    let die = carved(slab(Vector(x: 1, y: 1, z: 1)), by: sphere(1.3))
    let ball = moved(sphere(0.7), by: Vector(x: 2 * swing, y: 0.2, z: -2))
    let scene = union(union(moved(die, by: Vector(x: 0, y: 0, z: 1)), ball), ground(-1))
    var steps = 0
    for row in 0..<60 {
        for column in 0..<80 {
            let ray = Vector(x: Double(column - 40) / 60, y: Double(30 - row) / 60, z: 1)
            steps += march(scene, from: Vector(x: 0, y: 0.5, z: -6), along: ray * (1 / ray.length))
        }
    }
    return steps
}

let frames = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 200
print("steps", (0..<frames).reduce(0) { $0 + render(frame: $1) })
