protocol View { associatedtype Body: View; var body: Body { get }; func render(_ depth: Int) -> [String] }
extension View { func render(_ depth: Int) -> [String] { body.render(depth) } }
extension Never: View { var body: Never { fatalError() } }
protocol Primitive: View where Body == Never {}
extension Primitive { var body: Never { fatalError("primitive") } }
struct Text: Primitive { let text: String; func render(_ depth: Int) -> [String] { [String(repeating: " ", count: depth) + text] } }
struct Pair<A: View, B: View>: Primitive { let a: A, b: B; func render(_ depth: Int) -> [String] { a.render(depth) + b.render(depth) } }
struct Indent<Content: View>: Primitive { let content: Content; func render(_ depth: Int) -> [String] { content.render(depth + 2) } }
struct Each<Data: Sequence, Row: View>: Primitive { let data: Data, row: (Data.Element) -> Row
    func render(_ depth: Int) -> [String] { data.flatMap { row($0).render(depth) } } }
extension Optional: View where Wrapped: View { var body: Never { fatalError() }; func render(_ depth: Int) -> [String] { self?.render(depth) ?? [] } }
extension View { var indented: some View { Indent(content: self) }; func then(_ next: some View) -> some View { Pair(a: self, b: next) } }
struct Menu: View {
    var title: String?
    var items: [String]
    var body: some View { title.map(Text.init).then(Each(data: items.enumerated()) { Text(text: "\($0.offset). \($0.element)") }.indented) }
}
struct Page: View { var body: some View { Menu(title: "Food", items: ["egg", "ham"]).then(Menu(items: ["tea"]).indented) } }
func nest(_ view: some View, _ n: Int) -> any View { n == 0 ? view : nest(view.indented, n - 1) }
print(Page().render(0).joined(separator: "\n"))
print(type(of: Page().body), Menu.Body.self, type(of: nest(Text(text: "x"), 2)), nest(Page(), 3).render(0)[0])
