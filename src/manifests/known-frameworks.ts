import type { Ecosystem } from './manifest.js';

/** Words are dependencies, or `framework=dependency`. A dependency that ends in `*` is a prefix. */
interface Known {
  /** These count only when a package needs them to run: a server that is used in tests is not the project's. */
  runtime: string;
  /** Compilers, bundlers and test runners, and frameworks that are compiled away, count wherever they are declared. */
  development: string;
}

const JVM: Known = {
  runtime: `spring-boot=org.springframework.boot:* spring=org.springframework:* quarkus=io.quarkus:*
    quarkus=io.quarkus.platform:* micronaut=io.micronaut:* micronaut=io.micronaut.platform:* ktor=io.ktor:*
    vertx=io.vertx:* dropwizard=io.dropwizard:* hibernate=org.hibernate:hibernate-core
    hibernate=org.hibernate.orm:* jetpack-compose=androidx.compose* android=com.android.application:*
    android=com.android.library:* spark=org.apache.spark:* grpc=io.grpc:* javafx=org.openjfx:*`,
  development: `junit=junit:junit junit=org.junit:* junit=org.junit.jupiter:* testng=org.testng:* kotest=io.kotest:*
    spock=org.spockframework:*`,
};

export const KNOWN_FRAMEWORKS: Record<Ecosystem, Known> = {
  npm: {
    runtime: `react react-native expo preact vue solid-js lit angular=@angular/core next gatsby remix=@remix-run/react
      express fastify koa hono hapi=@hapi/hapi nestjs=@nestjs/core adonisjs=@adonisjs/core trpc=@trpc/server graphql
      prisma=@prisma/client drizzle=drizzle-orm typeorm sequelize mongoose`,
    development: `typescript svelte sveltekit=@sveltejs/kit nuxt astro qwik=@builder.io/qwik ember=ember-source electron
      tailwindcss vite webpack rollup rolldown esbuild parcel turborepo=turbo nx storybook jest vitest mocha ava jasmine
      playwright=@playwright/test cypress eslint biome=@biomejs/biome`,
  },
  python: {
    runtime: `django django-rest-framework=djangorestframework flask werkzeug fastapi starlette litestar tornado aiohttp
      sanic pyramid sqlalchemy celery pydantic click typer scrapy streamlit airflow=apache-airflow pytorch=torch
      tensorflow jax scikit-learn pandas numpy transformers langchain`,
    development: 'pytest tox mypy ruff',
  },
  go: {
    runtime: `gin=github.com/gin-gonic/gin echo=github.com/labstack/echo fiber=github.com/gofiber/fiber
      chi=github.com/go-chi/chi gorilla-mux=github.com/gorilla/mux cobra=github.com/spf13/cobra
      grpc=google.golang.org/grpc gorm=gorm.io/gorm ent=entgo.io/ent bubbletea=github.com/charmbracelet/bubbletea
      controller-runtime=sigs.k8s.io/controller-runtime`,
    development: 'testify=github.com/stretchr/testify ginkgo=github.com/onsi/ginkgo',
  },
  cargo: {
    runtime: `tokio async-std actix-web axum rocket warp hyper tonic diesel sqlx sea-orm serde clap bevy tauri leptos yew
      dioxus egui`,
    development: 'criterion proptest',
  },
  maven: JVM,
  gradle: JVM,
  bundler: {
    runtime: 'rails rails=railties sinatra hanami grape roda rack sidekiq jekyll',
    development: 'rspec rspec=rspec-rails minitest cucumber rubocop',
  },
  composer: {
    runtime: `laravel=laravel/framework lumen=laravel/lumen-framework livewire=livewire/livewire
      symfony=symfony/framework-bundle symfony=symfony/symfony slim=slim/slim cakephp=cakephp/cakephp yii=yiisoft/yii2
      codeigniter=codeigniter4/framework laminas=laminas/laminas-mvc drupal=drupal/core* doctrine=doctrine/orm
      twig=twig/twig`,
    development: 'phpunit=phpunit/phpunit pest=pestphp/pest phpstan=phpstan/phpstan psalm=vimeo/psalm',
  },
  dotnet: {
    runtime: `aspnetcore=microsoft.net.sdk.web aspnetcore=microsoft.aspnetcore.app
      blazor=microsoft.net.sdk.blazorwebassembly entity-framework-core=microsoft.entityframeworkcore* dapper wpf=usewpf
      winforms=usewindowsforms maui=usemaui avalonia orleans=microsoft.orleans.* grpc=grpc.aspnetcore`,
    development: 'xunit xunit=xunit.v3 nunit mstest mstest=mstest.testframework',
  },
};
