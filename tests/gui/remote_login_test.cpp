// Connecting to a server, and what a project remembers of it.
#include <QClipboard>

#include "tests/gui/remote_test.hpp"

namespace warplens::test {
namespace {

using RemoteLogin = RemoteTest;

void answerSecret(const std::string& asked, const QString& secret) {
  onNextDialog([=](QWidget& dialog) {
    EXPECT_THAT(visibleText(dialog), mentions(asked));
    auto& box = find<QLineEdit>(dialog, "Answer");
    EXPECT_EQ(box.echoMode(), QLineEdit::Password);
    type(box, secret);
    QTest::keyClick(&box, Qt::Key_Return);
  });
}

TEST_F(RemoteLogin, NamesTheHostItsProcessorAndTheRoundTrip) {
  server.shapeLink(60, 100);
  EXPECT_TRUE(find<QAbstractButton>(window, "Connect to a server…").isEnabled());
  connectTo("gpu");
  waitUntil([this] { return visibleText(window).find("Round trip") != std::string::npos; });
  EXPECT_THAT(visibleText(window),
              mentions("gpu\n", ask(model::StatusQuery{}).backend, "Open a file on gpu"));
  EXPECT_GE(engine().traffic().roundTripMilliseconds, 60);
  EXPECT_EQ(visibleText(window).find("No GPU can be used on gpu") == std::string::npos,
            ask(model::StatusQuery{}).onGpu);
}

TEST_F(RemoteLogin, AsksForAPassphraseAndStoresItNowhere) {
  startConnecting("locked", {}, [] { answerSecret("passphrase", "open sesame"); });
  settle();
  ASSERT_EQ(engine().link().phase, Phase::connected);
  const QSettings settings;
  for (const QString& key : settings.allKeys())
    EXPECT_FALSE(settings.value(key).toString().contains("sesame"));

  // Another login would ask again, so it waits for a click.
  signalEngine(workspace.jobs(), SIGKILL);
  awaitPhase(Phase::offline);
  EXPECT_THAT(visibleText(window), mentions("The engine stopped, because it was killed"));
}

TEST_F(RemoteLogin, TellsOfAWrongPassword) {
  startConnecting("refusing", {}, [] { answerSecret("password", "guess"); });
  awaitPhase(Phase::offline);
  EXPECT_THAT(visibleText(window), mentions("Cannot connect to refusing: it refused the login"));
  press("Use This Computer");
  open(server.home() / "points.csv");
  EXPECT_EQ(scatter().picture().markers.size(), 6);
}

TEST_F(RemoteLogin, TrustsAnUnknownHostKeyOnlyIfTheUserDoes) {
  const auto isKnown = [this] { return server.read("../known_hosts").find("stranger") != std::string::npos; };
  startConnecting("stranger", {}, [] {
    onNextDialog([](QWidget& dialog) {
      EXPECT_THAT(visibleText(dialog), mentions("Is this the right server?", "SHA256:"));
      QTest::keyClick(&dialog, Qt::Key_Return);
    });
  });
  awaitPhase(Phase::offline);
  EXPECT_FALSE(isKnown());

  answerNextQuestion("Trust and Connect");
  press("Connect");
  EXPECT_EQ(engine().link().phase, Phase::connected);
  EXPECT_TRUE(isKnown());

  startConnecting("impostor");
  awaitPhase(Phase::offline);
  EXPECT_THAT(visibleText(window), mentions("host key has changed"));
}

TEST_F(RemoteLogin, OffersToCopyTheEngine) {
  startConnecting("bare", {}, [] { answerNextQuestion("Cancel"); });
  awaitPhase(Phase::offline);
  EXPECT_FALSE(exists(server.home() / ".local"));
  answerNextQuestion("Copy the Engine");
  click(find<QAbstractButton>(window, "Connect"));
  waitUntil([this] { return visibleText(window).find("Copying the engine to bare") != std::string::npos; });
  settle();
  open("points.csv");
  EXPECT_EQ(scatter().picture().markers.size(), 6);
}

TEST_F(RemoteLogin, ShowsThatTheLauncherWaitsAndGivesUpItsPlaceInTheQueue) {
  const auto launcher = QString::fromStdString(server.writeScript(
      "srun",
      R"(echo $$ >queued; echo 'job 7 is queued' >&2; until [ -e turn ]; do sleep 0.05; done; "$@" | sed -u '')"));
  startConnecting("gpu", launcher);
  waitUntil([this] {
    return visibleText(window).find("Waiting for the launcher: job 7 is queued") != std::string::npos;
  });
  click(find<QAbstractButton>(window, "Stop Connecting"));
  EXPECT_TRUE(QTest::qWaitFor([this] { return !isRunning(std::stoi(server.read("queued"))); }, 10'000));

  server.write("turn", "");
  press("Connect");
  open("points.csv");
  EXPECT_EQ(scatter().picture().markers.size(), 6);
}

TEST_F(RemoteLogin, AProjectRemembersItsServerButRunsNothingUnasked) {
  startConnecting("gpu", QString::fromStdString(server.writeScript("srun", R"(touch ran; exec "$@")")));
  settle();
  open("points.csv");
  addKMeans("2");
  const model::Json before = reports();
  saveAs("work.warplens");
  EXPECT_THAT(folder.read("work.warplens"), mentions(R"("remote": "gpu")", R"("path": "points.csv")"));
  window.keeper().copyAsCommand(window.stepPage()->step());
  EXPECT_THAT(QApplication::clipboard()->text().toStdString(),
              testing::EndsWith("--remote gpu --launcher ./srun"));

  window.keeper().startAnew();
  window.connectionBar().useThisComputer();
  remove(server.home() / "ran");
  open(folder / "work.warplens");
  QTest::qWait(500);
  EXPECT_EQ(engine().processId(), 0);
  EXPECT_FALSE(exists(server.home() / "ran"));
  EXPECT_THAT(visibleText(window), mentions("This work runs on gpu", "runs this command on gpu: ./srun"));
  press("Connect");
  EXPECT_EQ(reports(), before);
  EXPECT_FALSE(window.keeper().hasUnsavedWork());
}

}  // namespace
}  // namespace warplens::test
