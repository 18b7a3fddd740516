<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Sync;

use MediaWiki\Api\ApiMain;
use MediaWiki\Extension\Footpath\Features;
use MediaWiki\Extension\Footpath\Outbox\Outbox;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Registration\ExtensionRegistry;
use Wikimedia\Rdbms\ReadOnlyMode;

class ApiPull extends ApiSync {

	public function __construct(
		ApiMain $main,
		string $name,
		Tables $tables,
		private readonly Settings $settings,
		private readonly SiteDescriber $site,
		private readonly Outbox $outbox,
		private readonly ReadOnlyMode $readOnly
	) {
		parent::__construct( $main, $name, $tables );
	}

	protected function answer( array $parameters ): array {
		return [
			'site' => $this->site->describe(),
			'related' => $this->settings->related,
			'forYou' => $this->settings->forYou,
			'scores' => $this->settings->scores,
			'faq' => $this->settings->faq ? [
				'questions' => $this->settings->questionNamespace,
				'answers' => $this->settings->answerNamespace,
				'answerLinks' => $this->settings->answerLinks,
			] : null,
			'features' => Features::on( $this->getConfig() ),
			'readOnly' => $this->readOnly->isReadOnly(),
			'version' => ExtensionRegistry::getInstance()->getAllThings()['Footpath']['version'],
			'secretProof' => hash_hmac( 'sha256', 'footpath', $this->settings->secret ),
			'backlog' => $this->outbox->backlog(),
			'events' => $this->outbox->oldest( $parameters['limit'] ),
		];
	}

	protected function parameters(): array {
		return [ 'limit' => self::integer( 0, 1000, 100 ) ];
	}
}
